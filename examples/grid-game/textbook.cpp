// One table for each of Alice's goals, filled from the bottom right.
#include <iostream>
#include <string>

const int MAX_SIDE = 500;
int n, m;
std::string board[MAX_SIDE];
bool forced[MAX_SIDE][MAX_SIDE];

// The goal is the character of the cell where the game should end.
bool can_force(char goal)
{
    for (int i = n - 1; i >= 0; i--)
        for (int j = m - 1; j >= 0; j--)
            if (board[i][j] != '.' || (i == n - 1 && j == m - 1))
                forced[i][j] = board[i][j] == goal;
            else if (i == n - 1)
                forced[i][j] = forced[i][j + 1];
            else if (j == m - 1)
                forced[i][j] = forced[i + 1][j];
            else if ((i + j) % 2 == 0)
                forced[i][j] = forced[i + 1][j] || forced[i][j + 1];
            else
                forced[i][j] = forced[i + 1][j] && forced[i][j + 1];
    return forced[0][0];
}

int main()
{
    std::ios::sync_with_stdio(false);
    int cases;
    std::cin >> cases;
    while (cases--) {
        std::cin >> n >> m;
        for (int i = 0; i < n; i++)
            std::cin >> board[i];
        for (char goal : {'A', '.', 'B'})
            std::cout << (can_force(goal) ? "yes" : "no") << (goal == 'B' ? '\n' : ' ');
    }
}
