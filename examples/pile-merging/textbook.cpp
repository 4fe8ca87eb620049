// The parity of the longest game decides.
#include <iostream>

int main()
{
    int cases;
    std::cin >> cases;
    while (cases--) {
        long long n, m;
        std::cin >> n >> m;
        long long moves = n - (n + m - 1) / m;
        std::cout << (moves % 2 == 1 ? 0 : 1) << '\n';
    }
}
