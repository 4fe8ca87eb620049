n = int(input())
piles = list(map(int, input().split()))
total = 0
for i, first in enumerate(piles):
    xors = {0}
    for pile in piles[:i] + piles[i + 1 :]:
        if pile not in xors:
            xors |= {x ^ pile for x in xors}
    total += sum(x >= first for x in xors) * 2 ** (n - 1) // len(xors)
print(total % (10**9 + 7))
