#include <bits/stdc++.h>
using namespace std;

void solve()
{
    int n;
    cin >> n;
    vector<int> col(n + 1), f(n + 1);
    for (int i = 1; i <= n; i++) {
        int row = 0, x;
        for (int j = 1; j <= n; j++) {
            cin >> x;
            row ^= x & 1;
            col[j] ^= x & 1;
            f[j] = (!row && !f[j]) || (!col[j] && !f[j - 1]);
        }
    }
    cout << "LW"[f[n]] << endl;
}

int main()
{
    ios::sync_with_stdio(false);
    int t;
    for (cin >> t; t; t--)
        solve();
}
