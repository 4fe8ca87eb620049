// Still reads and writes the files that it was tried out with.
#include <cstdio>

int r[1005][1005], c[1005][1005];
bool f[1005][1005];

int main()
{
    freopen("game.in", "r", stdin);
    freopen("game.out", "w", stdout);
    int t = 0, n, x;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++) {
                scanf("%d", &x);
                r[i][j] = r[i][j - 1] + x, c[i][j] = c[i - 1][j] + x;
                f[i][j] = (~r[i][j] & !f[i - 1][j]) | (~c[i][j] & !f[i][j - 1]);
            }
        printf(f[n][n] ? "W\n" : "L\n");
    }
}
