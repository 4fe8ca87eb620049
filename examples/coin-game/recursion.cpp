// Too slow: plays out every game.
#include <algorithm>
#include <cstdio>

int n, from[2001]; // the value of the coins from this one down

int best(int top, int allowed)
{
    int most = 0;
    for (int take = 1; take <= allowed && top + take <= n; take++)
        most = std::max(most, from[top] - best(top + take, 2 * take));
    return most;
}

int main()
{
    std::scanf("%d", &n);
    for (int i = 0; i < n; i++)
        std::scanf("%d", &from[i]);
    for (int i = n - 1; i >= 0; i--)
        from[i] += from[i + 1];
    std::printf("%d\n", best(0, 2));
}
