#include <stdio.h>

int main(void)
{
    long long t, n, m;
    scanf("%lld", &t);
    while (t--) {
        scanf("%lld %lld", &n, &m);
        long long left = n / m + (n % m != 0);
        printf("%d\n", n % 2 == left % 2);
    }
    return 0;
}
