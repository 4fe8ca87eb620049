#include <bits/stdc++.h>
using namespace std;

const long long P = 1e9 + 7;
long long pre[202][256], suf[202][256];
int a[202];

int main()
{
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    pre[0][0] = suf[n + 1][0] = 1;
    for (int i = 1, j = n; i <= n; i++, j--)
        for (int x = 0; x < 256; x++) {
            pre[i][x] = (pre[i - 1][x] + pre[i - 1][x ^ a[i]]) % P;
            suf[j][x] = (suf[j + 1][x] + suf[j + 1][x ^ a[j]]) % P;
        }
    long long ans = 0;
    for (int i = 1; i <= n; i++)
        for (int x = 0; x < 256; x++) {
            long long ways = 0;
            for (int v = a[i]; v < 256; v++)
                ways += suf[i + 1][x ^ v];
            ans = (ans + ways % P * pre[i - 1][x]) % P;
        }
    cout << ans << endl;
}
