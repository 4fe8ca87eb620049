// Does not compile: memset needs <cstring>, and ok was renamed in one place only.
#include <cstdio>

char s[505][505];
int n, m, can[505][505];

int go(int x, int y, char want)
{
    if (s[x][y] != '.' || x + y == n + m - 2)
        return s[x][y] == want;
    if (can[x][y] < 0) {
        int a = x + 1 < n ? go(x + 1, y, want) : go(x, y + 1, want);
        int b = y + 1 < m ? go(x, y + 1, want) : a;
        can[x][y] = (x + y) % 2 ? a && b : a || b;
    }
    return ok[x][y];
}

int main()
{
    scanf("%*d");
    while (scanf("%d%d", &n, &m) == 2) {
        for (int i = 0; i < n; i++)
            scanf("%s", s[i]);
        for (int k = 0; k < 3; k++) {
            memset(can, -1, sizeof can);
            printf("%s%c", go(0, 0, "A.B"[k]) ? "yes" : "no", "  \n"[k]);
        }
    }
}
