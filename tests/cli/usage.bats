#!/usr/bin/env bats
# The command line itself.

load ../support/cli

@test "--version names the program" {
    run -0 puzzledb --version
    [[ $output =~ ^puzzledb\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "every command has help that fits 100 columns" {
    for file in "$ROOT"/cli/commands/*.c; do
        run -0 puzzledb "$(basename "$file" .c)" --help
        assert_says "Usage: puzzledb $(basename "$file" .c)"
        assert_says "  puzzledb "
        [ "$(wc -L <<<"$output")" -le 100 ]
    done
}

@test "a misspelt option gets a suggestion" {
    run -2 puzzledb --verison
    assert_says "unknown option '--verison' (did you mean '--version'?)"
}
