// Wrong: finds the one result of best play, as if both players always wanted to win. It passes
// the sample.
#include <algorithm>
#include <cstdio>

char board[500][501];
int result[500][500]; // 0: Alice wins, 1: a draw, 2: Bob wins

int main()
{
    const char *answers[] = {"yes no no", "no yes no", "no no yes"};
    int cases, n, m;
    for (std::scanf("%d", &cases); cases > 0; cases--) {
        std::scanf("%d %d", &n, &m);
        for (int row = 0; row < n; row++)
            std::scanf("%500s", board[row]);
        for (int i = n - 1; i >= 0; i--)
            for (int j = m - 1; j >= 0; j--) {
                int down = i + 1 < n ? result[i + 1][j] : j + 1 < m ? result[i][j + 1] : 1;
                int right = j + 1 < m ? result[i][j + 1] : down;
                int chosen = (i + j) % 2 ? std::max(down, right) : std::min(down, right);
                result[i][j] = board[i][j] == 'A' ? 0 : board[i][j] == 'B' ? 2 : chosen;
            }
        std::puts(answers[result[0][0]]);
    }
}
