#include <bits/stdc++.h>
using namespace std;

int s[2005], f[2005][1005];

int get(int i, int k)
{
    return 2 * k >= i ? s[i] : f[i][k];
}

int main()
{
    int n;
    cin >> n;
    for (int i = n; i; i--)
        cin >> s[i];
    partial_sum(s, s + n + 1, s);
    for (int i = 1; i <= n; i++)
        for (int k = 1; 2 * k < i; k++)
            f[i][k] = max(
                {f[i][k - 1], s[i] - get(i - 2 * k + 1, 2 * k - 1), s[i] - get(i - 2 * k, 2 * k)});
    cout << get(n, 1) << endl;
}
