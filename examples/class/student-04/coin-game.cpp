// A full table of long long takes 32 MB for the tallest stack.
#include <cstdio>

long long sum[2001], dp[2001][2001];

int main()
{
    int n;
    scanf("%d", &n);
    for (int i = n; i > 0; i--)
        scanf("%lld", sum + i);
    for (int i = 1; i <= n; i++) {
        sum[i] += sum[i - 1];
        for (int limit = 1; limit <= n; limit++) {
            int next = 2 * limit < n ? 2 * limit : n;
            long long mine = limit <= i ? sum[i] - dp[i - limit][next] : 0;
            dp[i][limit] = mine > dp[i][limit - 1] ? mine : dp[i][limit - 1];
        }
    }
    printf("%lld\n", dp[n][2]);
}
