# A line for debugging was left in.
n = int(input())
a = [int(word) for word in input().split()]
print("a =", a)
answer = 0
for i in range(n):
    span = [0]
    free = 0
    for j in range(n):
        if j != i and a[j] in span:
            free += 1
        elif j != i:
            span += [x ^ a[j] for x in span]
    answer += len([x for x in span if x >= a[i]]) << free
print(answer % 1000000007)
