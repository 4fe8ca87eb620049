#include <stdio.h>
#include <string.h>

char col[1001], win[1001][1001];

/* Only the last digit of a number matters. */
int next_is_odd(void)
{
    int c, last = 0;
    while ((c = getchar()) != EOF && c < '0')
        ;
    for (; c >= '0'; c = getchar())
        last = c;
    return last & 1;
}

int main(void)
{
    int t, n;
    scanf("%d", &t);
    while (t--) {
        scanf("%d", &n);
        memset(col, 0, sizeof col);
        for (int i = 1; i <= n; i++)
            for (int j = 1, row = 0; j <= n; j++) {
                int odd = next_is_odd();
                row ^= odd;
                col[j] ^= odd;
                win[i][j] = !(row | win[i - 1][j]) | !(col[j] | win[i][j - 1]);
            }
        puts(win[n][n] ? "W" : "L");
    }
    return 0;
}
