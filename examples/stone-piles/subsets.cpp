// Too slow: tries every subset of the other piles.
#include <cstdio>

int n, pile[200];

long long losses(int first, int next, int others)
{
    if (next == n)
        return others >= pile[first];
    long long count = losses(first, next + 1, others);
    if (next != first)
        count += losses(first, next + 1, others ^ pile[next]);
    return count % 1000000007;
}

int main()
{
    std::scanf("%d", &n);
    for (int i = 0; i < n; i++)
        std::scanf("%d", &pile[i]);
    long long total = 0;
    for (int first = 0; first < n; first++)
        total += losses(first, 0, 0);
    std::printf("%lld\n", total % 1000000007);
}
