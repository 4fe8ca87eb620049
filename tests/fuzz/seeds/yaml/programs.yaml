include: ["*.yaml"]
problems:
  - id: p
    statement_file: {en: a.h}
    time_limit: {factor: 3, step: 500ms}
    checker: {program: a.cpp, protocol: icpc, files: [a.h, {file: gen.py, as: x/y.py}], full_score: 10}
    validator: [a.cpp, {program: a.cpp, args: -a 1}]
    io: {input: p.in, output: p.out}
    tests:
      - {files: data/*.in, checker: {float: 1e-6}, validator_args: [x]}
      - {input_file: data\1.IN, answer_file: data/1.out, raw: true, time_limit: 2}
      - {name: g, count: 2, generate: {program: gen.py, args: ["{seed}", "{index}"]}}
    solutions:
      - {file: a.cpp, expect: [TLE, WA], allow: RE, score: [0, 30], brute: true}
