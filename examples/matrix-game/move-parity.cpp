// Wrong: plays one game to its end, and takes the parity of the number of moves. It passes the
// sample, but the length of a game depends on the players' choices.
#include <iostream>

int cell[1000][1000];

long long sum(int first_row, int rows, int first_column, int columns)
{
    long long total = 0;
    for (int i = first_row; i < rows; i++)
        for (int j = first_column; j < columns; j++)
            total += cell[i][j];
    return total;
}

int count_moves(int rows, int columns)
{
    if (rows == 0 || columns == 0)
        return 0;
    if (sum(rows - 1, rows, 0, columns) % 2 == 0)
        return 1 + count_moves(rows - 1, columns);
    if (sum(0, rows, columns - 1, columns) % 2 == 0)
        return 1 + count_moves(rows, columns - 1);
    return 0;
}

int main()
{
    std::ios::sync_with_stdio(false);
    int cases, n;
    std::cin >> cases;
    while (cases-- && std::cin >> n) {
        for (int i = 0; i < n * n; i++)
            std::cin >> cell[i / n][i % n];
        std::cout << (count_moves(n, n) % 2 ? "W\n" : "L\n");
    }
}
