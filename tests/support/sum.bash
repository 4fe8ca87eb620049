# A small problem of our own, "add two numbers", and programs with known faults.

# sum_program FILE EXPRESSION: a C program that prints EXPRESSION of the long longs a and b.
sum_program() {
    write "$1" <<END
#include <stdio.h>
int main(void) { long long a, b; if (scanf("%lld %lld", &a, &b) != 2) return 1; printf("%lld\\n", (long long)($2)); }
END
}

RIGHT='a + b'
OVERFLOWS='(int)(a + b)'
NO_NEGATIVES='(a < 0 ? -a : a) + b'
export RIGHT OVERFLOWS NO_NEGATIVES

# Subtask small (30) has the tests small-1 and small-2; big (70) has big. The set is "week".
# Standard input adds keys to the problem, and the arguments add keys to the set.
sum_archive() {
    {
        cat <<'END'
problems:
  - id: sum
    statement: Add two numbers.
    subtasks:
      - {id: small, points: 30, tests: [small-*]}
      - {id: big, points: 70, tests: [big]}
    tests:
      - {name: sample, sample: true, input: "1 2\n", answer: "3\n"}
      - {name: small-1, input: "2 2\n", answer: "4\n"}
      - {name: small-2, input: "-5 7\n", answer: "2\n"}
      - {name: big, input: "3000000000 1\n", answer: "3000000001\n"}
END
        sed 's/^/    /'
        printf 'sets:\n  - id: week\n    problems: [sum]\n'
        printf '    %s\n' "$@"
    } >problems.yaml
    puzzledb import
}

# hand_in STUDENT EXPRESSION [OPTION...]
hand_in() {
    sum_program "class/$1/sum.c" "$2"
    puzzledb submit "class/$1/sum.c" --student "$1" --problem sum --set week "${@:3}"
}

# Edits problems.yaml with a sed expression, which must change it, and imports it.
edit_and_import() {
    cp problems.yaml problems.before
    sed -i "$1" problems.yaml
    ! cmp -s problems.yaml problems.before && puzzledb import
}

count_runs() {
    sql 'SELECT total(runs) FROM batches' | cut -d. -f1
}

# many_merges COUNT: a problem with that many different tests, answered by the game's closed form.
many_merges() {
    echo 'problems: [{id: many, game: merge, tests: ['
    awk -v count="$1" 'BEGIN { for (n = 1; n <= count; n++)
        printf "{input: \"1\\n%d 3\\n\", answer: %d},\n", n, (n - int((n + 2) / 3) + 1) % 2 }'
    echo ']}]'
}
