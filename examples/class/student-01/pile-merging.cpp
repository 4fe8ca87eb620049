#include <bits/stdc++.h>
using namespace std;

int main()
{
    int t, n, m;
    cin >> t;
    while (cin >> n >> m) {
        int steps = n / m * (m - 1) + max(n % m - 1, 0);
        cout << 1 - steps % 2 << endl;
    }
}
