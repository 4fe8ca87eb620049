#include <cstdio>
#include <cstdlib>

int main()
{
    int t, n, m;
    scanf("%d", &t);
    for (int i = 0; i < t; i++) {
        scanf("%d%d", &n, &m);
        printf("%d\n", (n - 1 - (n - 1) / m + 1) % 2);
    }
    system("pause");
}
