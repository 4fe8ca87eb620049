#include <bits/stdc++.h>
using namespace std;

int main()
{
    ios::sync_with_stdio(false);
    int t, n, m;
    cin >> t;
    while (cin >> n >> m) {
        vector<string> g(n);
        for (auto &row : g)
            cin >> row;
        vector<int> f(m, 2); // bits: 1 win, 2 draw, 4 lose
        for (int i = n - 1; i >= 0; i--)
            for (int j = m - 1; j >= 0; j--) {
                if (g[i][j] != '.')
                    f[j] = g[i][j] == 'A' ? 1 : 4;
                else if (j < m - 1 && i == n - 1)
                    f[j] = f[j + 1];
                else if (j < m - 1)
                    f[j] = (i + j) & 1 ? f[j] & f[j + 1] : f[j] | f[j + 1];
            }
        for (int bit : {1, 2, 4})
            cout << (f[0] & bit ? "yes " : "no ");
        cout << endl;
    }
}
