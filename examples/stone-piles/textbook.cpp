// For each pile, a knapsack over the XORs of the other piles.
#include <iostream>

const int MAX_N = 200, XORS = 256, MODULUS = 1000000007;
int pile[MAX_N + 1];
long long ways[MAX_N + 1][XORS]; // subsets of the first j piles, by their XOR

int main()
{
    int n;
    std::cin >> n;
    for (int i = 1; i <= n; i++)
        std::cin >> pile[i];
    long long losses = 0;
    ways[0][0] = 1;
    for (int first = 1; first <= n; first++) {
        for (int j = 1; j <= n; j++)
            for (int x = 0; x < XORS; x++)
                if (j == first)
                    ways[j][x] = ways[j - 1][x];
                else
                    ways[j][x] = (ways[j - 1][x] + ways[j - 1][x ^ pile[j]]) % MODULUS;
        for (int x = pile[first]; x < XORS; x++)
            losses = (losses + ways[n][x]) % MODULUS;
    }
    std::cout << losses << '\n';
}
