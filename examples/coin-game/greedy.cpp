// Wrong: each player takes what looks best after the opponent's largest reply.
#include <algorithm>
#include <cstdio>

int n, above[2001]; // the value of the coins above this one

int worth(int top, int count)
{
    return above[std::min(top + count, n)] - above[top];
}

int main()
{
    std::scanf("%d", &n);
    for (int i = 0, value; i < n && std::scanf("%d", &value) == 1; i++)
        above[i + 1] = above[i] + value;
    int totals[2] = {0, 0};
    for (int top = 0, last = 1, player = 0; top < n; top += last, player ^= 1) {
        auto lead = [top](int take) { return worth(top, take) - worth(top + take, 2 * take); };
        int allowed = std::min(2 * last, n - top);
        last = 1;
        for (int take = 2; take <= allowed; take++)
            if (lead(take) > lead(last))
                last = take;
        totals[player] += worth(top, last);
    }
    std::printf("%d\n", totals[0]);
}
