#!/usr/bin/env bats
# An archive stored by a release opens, whole, in every later one. A file in tests/fixtures is never
# made anew: format-N.db.gz is the archive, and format-N.txt is what format-N.sql read from it then.

load ../support/cli

NEXT=$BUILD/tests/db/puzzledb-next

unpack() {
    gunzip <"$ROOT/tests/fixtures/format-$1.db.gz" >puzzles.db
}

assert_whole() {
    assert_equal "$(sql <"$ROOT/tests/fixtures/format-$1.sql")" "$(<"$ROOT/tests/fixtures/format-$1.txt")"
}

@test "format 1 opens with all it held, and nothing to run" {
    unpack 1
    run -0 puzzledb report
    assert_says student-01
    run -0 puzzledb solve
    assert_says "Nothing to run"
    assert_whole 1
}

@test "format 1 exports to files that change nothing in it" {
    unpack 1
    puzzledb export --format yaml -o out
    run -0 puzzledb import out
    refute_says "changed problem"
    assert_whole 1
}

@test "a reader leaves an older archive as it is" {
    unpack 1
    cp puzzles.db before.db
    run -0 "$NEXT" report
    assert_says student-01
    cmp puzzles.db before.db
}

@test "a writer migrates it, and keeps a user's own view" {
    unpack 1
    sql "CREATE VIEW mine AS SELECT count(*) > 0 FROM scores"
    "$NEXT" solve
    assert_sql "SELECT count(*) FROM trophy; SELECT * FROM mine" $'0\n1'
    assert_whole 1
    run -2 puzzledb report
    assert_says "newer puzzledb"
}

@test "a migration that fails changes nothing" {
    unpack 1
    sql "CREATE TABLE trophy (in_the_way)"
    cp puzzles.db before.db
    run -3 "$NEXT" solve
    cmp puzzles.db before.db
}
