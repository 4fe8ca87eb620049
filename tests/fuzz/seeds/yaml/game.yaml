anchors: [&usual {time_limit: 1.5 s, memory_limit: 256m}]
problems:
  - <<: *usual
    id: a
    formerly: [b]
    title: {en: A, zh: 甲}
    tags: x, y
    game: matrix
    limits: {n: 1e3}
    subtasks:
      - {id: s, points: 30, limits: {n: 5}, tests: [t-*]}
      - {points: 70, tests: ["*", {name: x, weight: 2}], requires: [s], scoring: sum}
    tests:
      - name: x
        sample: true
        input: |
          1
        answer: W
      - {name: t, count: 2, generate: {seed: 1, n: 5}}
---
sets: [{id: w, date: 2 March 2026, problems: [a], counts: best, final: true, file_io: no}]
students: [{id: student-01, name: One, class: c, aliases: [s01]}]
