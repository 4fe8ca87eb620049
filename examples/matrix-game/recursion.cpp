// Too slow: the right recursion, but no position is remembered.
#include <iostream>

bool odd_row[1001][1001], odd_column[1001][1001];

bool wins(int rows, int columns)
{
    if (rows == 0 || columns == 0)
        return false;
    return (!odd_row[rows][columns] && !wins(rows - 1, columns)) ||
           (!odd_column[rows][columns] && !wins(rows, columns - 1));
}

int main()
{
    std::ios::sync_with_stdio(false);
    int cases, n;
    for (std::cin >> cases; cases-- && std::cin >> n;) {
        for (int i = 1; i <= n; i++)
            for (int j = 1, value; j <= n && std::cin >> value; j++) {
                odd_row[i][j] = odd_row[i][j - 1] != value % 2;
                odd_column[i][j] = odd_column[i - 1][j] != value % 2;
            }
        std::cout << (wins(n, n) ? "W\n" : "L\n");
    }
}
