// The table of wins and losses, filled in reading order.
#include <iostream>

const int MAX_N = 1000;
long long row_sum[MAX_N + 1][MAX_N + 1], column_sum[MAX_N + 1][MAX_N + 1];
bool win[MAX_N + 1][MAX_N + 1];

int main()
{
    std::ios::sync_with_stdio(false);
    int cases;
    std::cin >> cases;
    while (cases--) {
        int n;
        std::cin >> n;
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++) {
                long long value;
                std::cin >> value;
                row_sum[i][j] = row_sum[i][j - 1] + value;
                column_sum[i][j] = column_sum[i - 1][j] + value;
                win[i][j] = (row_sum[i][j] % 2 == 0 && !win[i - 1][j]) ||
                            (column_sum[i][j] % 2 == 0 && !win[i][j - 1]);
            }
        std::cout << (win[n][n] ? "W\n" : "L\n");
    }
}
