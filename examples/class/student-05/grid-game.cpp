// Right, but for the capital letters.
#include <cstdio>

char a[502][502];
bool f[502][502];

int main()
{
    int t, n, m;
    scanf("%d", &t);
    while (t-- > 0) {
        scanf("%d %d", &n, &m);
        for (int i = 1; i <= n; i++)
            scanf("%s", a[i] + 1);
        for (const char *end = "A.B"; *end; end++) {
            for (int i = n; i > 0; i--)
                for (int j = m; j > 0; j--) {
                    int moves = (i < n) + (j < m);
                    int good = (i < n && f[i + 1][j]) + (j < m && f[i][j + 1]);
                    bool over = a[i][j] != '.' || moves == 0;
                    f[i][j] = over ? a[i][j] == *end : good >= ((i + j) % 2 ? moves : 1);
                }
            printf(f[1][1] ? "YES " : "NO ");
        }
        puts("");
    }
}
