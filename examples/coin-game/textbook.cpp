// best[i][k]: the most for the player to move, with i coins left after a take of k.
#include <algorithm>
#include <iostream>
#include <vector>

int main()
{
    int n;
    std::cin >> n;
    std::vector<int> total(n + 1);
    for (int i = n; i >= 1; i--)
        std::cin >> total[i];
    for (int i = 1; i <= n; i++)
        total[i] += total[i - 1];

    std::vector<std::vector<int>> best(n + 1);
    for (int i = 0; i <= n; i++) {
        int longest = std::max(n - i, 1);
        best[i].resize(longest + 1);
        for (int k = 1; k <= longest; k++) {
            best[i][k] = best[i][k - 1];
            for (int take = 2 * k - 1; take <= std::min(2 * k, i); take++)
                best[i][k] = std::max(best[i][k], total[i] - best[i - take][take]);
        }
    }
    std::cout << best[n][1] << '\n';
}
