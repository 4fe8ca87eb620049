// Wrong: counts a last, partly filled pile even when m divides n.
#include <cstdio>

int main()
{
    int cases;
    std::scanf("%d", &cases);
    for (int n, m; cases > 0; cases--) {
        std::scanf("%d %d", &n, &m);
        int piles = n / m + 1;
        std::puts((n - piles) % 2 == 1 ? "0" : "1");
    }
}
