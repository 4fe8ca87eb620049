#!/usr/bin/env bats
# The manual says what the program does.

load ../support/cli

setup() {
    [ -z "$SANITIZE" ] || skip "other files run the same commands under the sanitizers"
    enter_test_folder
}

# follow PAGE: does what a page of the manual shows. A block after a line like "`name.py`:" is saved
# under that name. In a console block, each "$ command" is run: it must exit 0, or as its comment
# says, and print every line shown under it.
follow() {
    local file='' block='' line
    # shellcheck disable=SC2016 # Markdown's backticks
    local fence='```' names_file='^`([^` ]+\.[a-z]+)`.*:$'
    while IFS= read -r line <&4; do
        if [[ $line == "$fence"* ]]; then
            [ -z "$block" ] && block=${line#"$fence"}. || block='' file=''
        elif [ "$block" = console. ] && [[ $line == '$ '* ]]; then
            run bash -c "${line#'$ '}"
            [[ $line == *'# exits 1' ]] && wanted=1 || wanted=0
            assert_equal "$line: $status" "$line: $wanted"
        elif [ "$block" = console. ]; then
            assert_says "$line"
        elif [ -n "$block" ] && [ -n "$file" ]; then
            printf '%s\n' "$line" >>"$file"
        elif [[ $line =~ $names_file ]]; then
            file=${BASH_REMATCH[1]}
        fi
    done 4<"$ROOT/$1"
}

@test "the README, the Chinese quick start, and the archive's cookbook and backup" {
    follow README.md
    grep -q katex report.html
    follow docs/quickstart.zh.md
    assert_sql "SELECT title FROM problems WHERE id = 'sum'" 两数之和

    # Two of the queries look for a shared source and for a verdict that changed.
    puzzledb submit examples/class/student-01/coin-game.cpp --student student-06 --problem coin-game
    sed -i 's/answer: 9}/answer: 8}/' problems.yaml
    puzzledb import
    run -1 puzzledb solve coin-game
    count=0
    while IFS= read -r -d ';' query; do
        run -0 sql "$query"
        [ -n "$output" ] || assert_equal "no rows" "rows from $query"
        count=$((count + 1))
    done < <(code_blocks "$ROOT/docs/archive.md" sql)
    [ $count -ge 12 ]

    bash -e <(code_blocks "$ROOT/docs/archive.md" sh)
    assert_equal "$(sqlite3 restored.db 'SELECT * FROM scores')" "$(sqlite3 backup.db 'SELECT * FROM scores')"
}

@test "the walk from a new problem to a set" {
    follow docs/curating.md
    grep -q "Best Pair" week-4.html
}

@test "every view and column is documented, and no other" {
    echo 'problems: [{id: a}]' >problems.yaml
    puzzledb import
    # shellcheck disable=SC2016 # Markdown's backticks
    documented=$(sed -n '/^## Views/,/^## Which/s/^| `\([a-z_]*\)` |[^|]*| \(.*\) |$/\1: \2/p' \
        "$ROOT/docs/archive.md" | tr -d '`' | sort)
    assert_sql "SELECT name || ': ' || (SELECT group_concat(name, ', ') FROM pragma_table_info(views.name))
                FROM sqlite_schema AS views WHERE type = 'view' AND name NOT LIKE 'private%' ORDER BY 1" \
        "$(LC_ALL=C sort <<<"$documented")"
}

@test "every link leads to a file, and the README lists every page" {
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        while read -r target; do
            [ -e "$(dirname "$page")/$target" ] || assert_equal "$page: $target" "a file"
        done < <(grep -oE '\]\([a-zA-Z./][^:)#]*[)#]' "$page" | sed 's/^..//; s/.$//')
        [ "$page" = "$ROOT/README.md" ] || grep -q "(docs/${page##*/})" "$ROOT/README.md"
    done
}
