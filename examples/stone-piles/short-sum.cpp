// Wrong: adds up the XORs as far as 200, the largest pile, though they go on to 255.
#include <array>
#include <cstdio>

const int MODULUS = 1000000007;

int main()
{
    int n, pile[200], total = 0;
    std::scanf("%d", &n);
    for (int i = 0; i < n; i++)
        std::scanf("%d", pile + i);
    for (int first = 0; first < n; first++) {
        std::array<int, 256> ways{1};
        for (int other = 0; other < n; other++) {
            const std::array<int, 256> before = ways;
            for (int x = 0; x < 256 && other != first; x++)
                ways[x] = (before[x] + before[x ^ pile[other]]) % MODULUS;
        }
        for (int x = pile[first]; x <= 200; x++)
            total = (total + ways[x]) % MODULUS;
    }
    std::printf("%d\n", total);
}
