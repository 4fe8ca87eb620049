# Prints 1 when the first player wins; the problem wants 0.
for _ in range(int(input())):
    n, m = map(int, input().split())
    print((n - (n + m - 1) // m) % 2)
