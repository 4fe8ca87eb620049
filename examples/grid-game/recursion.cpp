// Too slow: the right recursion, but no cell is remembered.
#include <cstdio>

int n, m;
char board[500][501];

bool forces(char goal, int i, int j)
{
    bool down = i + 1 < n, right = j + 1 < m;
    if (board[i][j] != '.' || (!down && !right))
        return board[i][j] == goal;
    if ((i + j) % 2 == 0)
        return (down && forces(goal, i + 1, j)) || (right && forces(goal, i, j + 1));
    return (!down || forces(goal, i + 1, j)) && (!right || forces(goal, i, j + 1));
}

const char *answer(char goal)
{
    return forces(goal, 0, 0) ? "yes" : "no";
}

int main()
{
    int cases;
    std::scanf("%d", &cases);
    while (cases-- && std::scanf("%d %d", &n, &m) == 2) {
        for (int i = 0; i < n; i++)
            std::scanf("%500s", board[i]);
        std::printf("%s %s %s\n", answer('A'), answer('.'), answer('B'));
    }
}
