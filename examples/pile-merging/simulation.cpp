// Too slow: plays the longest game, one stone at a time.
#include <cstdio>

int main()
{
    int cases, n, m;
    std::scanf("%d", &cases);
    while (cases-- && std::scanf("%d %d", &n, &m) == 2) {
        int moves = 0;
        for (int stone = 1, growing = 1; stone < n; stone++)
            if (growing < m) {
                growing++;
                moves++;
            } else {
                growing = 1;
            }
        std::puts(moves % 2 ? "0" : "1");
    }
}
