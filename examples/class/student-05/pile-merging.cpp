// A float cannot hold nine digits.
#include <cmath>
#include <cstdio>

int main()
{
    int t;
    scanf("%d", &t);
    while (t-- > 0) {
        int n, m;
        scanf("%d %d", &n, &m);
        float share = (float)n / m;
        int moves = n - (int)std::ceil(share);
        puts(moves % 2 != 0 ? "0" : "1");
    }
}
