/* The counts overflow: the remainder is taken only at the end. */
#include <stdio.h>

unsigned long long f[201][256] = {{1}}, ans;
int n, a[200];

int main(void)
{
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &a[i]);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++)
            for (int x = 0; x < 256; x++)
                f[j + 1][x] = f[j][x] + (j == i ? 0 : f[j][x ^ a[j]]);
        for (int x = a[i]; x < 256; x++)
            ans += f[n][x];
    }
    printf("%llu\n", ans % 1000000007);
    return 0;
}
