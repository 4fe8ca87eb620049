/* A right answer to the game `merge`, for stress to try in vain. */
#include <stdio.h>

int main(void)
{
    long long n;
    long long m;
    if (scanf("%lld", &n) != 1)
        return 1;
    while (scanf("%lld %lld", &n, &m) == 2)
        puts((n - (n + m - 1) / m) % 2 ? "0" : "1");
    return 0;
}
