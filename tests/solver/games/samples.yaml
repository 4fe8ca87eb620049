# The samples of the original contests.
problems:
  - id: sample-matrix
    game: matrix
    tests:
      - {input: "2\n2\n2 4\n6 8\n3\n5 4 2\n1 5 9\n7 3 8\n", answer: "L\nW\n"}
  - id: sample-stones
    game: stones
    tests:
      - {input: "3\n2 4 5\n", answer: "5\n"}
      - {input: "3\n1 2 2\n", answer: "6\n"}
  - id: sample-coins
    game: coins
    tests:
      - {input: "5\n1\n3\n1\n7\n2\n", answer: "9\n"}
  - id: sample-merge
    game: merge
    tests:
      - {input: "5\n7 3\n1 5\n4 3\n6 1\n2 2\n", answer: "1\n1\n1\n1\n0\n"}
  - id: sample-grid
    game: grid
    tests:
      - {input: "2\n3 3\n..B\n..B\nBB.\n1 3\n...\n", answer: "no no yes\nno yes no\n"}
