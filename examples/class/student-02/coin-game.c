/* Too slow for a tall stack: nothing is remembered. */
#include <stdio.h>

int n, c[2000];

int lead(int at, int limit)
{
    int best = at < n ? -2000000000 : 0;
    for (int k = 1, got = 0; k <= limit && at + k <= n; k++) {
        got += c[at + k - 1];
        int result = got - lead(at + k, k * 2);
        if (result > best)
            best = result;
    }
    return best;
}

int main(void)
{
    int sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; sum += c[i++])
        scanf("%d", &c[i]);
    printf("%d\n", (sum + lead(0, 2)) / 2);
    return 0;
}
