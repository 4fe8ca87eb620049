# A tall stack goes past Python's recursion limit.
n = int(input())
coins = [int(input()) for _ in range(n)]
known = {}


def best(top, allowed):
    if top + allowed >= n:
        return sum(coins[top:])
    if (top, allowed) not in known:
        left = min(best(top + take, 2 * take) for take in range(1, allowed + 1))
        known[top, allowed] = sum(coins[top:]) - left
    return known[top, allowed]


print(best(0, 2))
