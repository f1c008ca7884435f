description: Loads the classes that most scenarios need.
tags: [quick]
matrix: {n: [1, 2]}
env: {N: '{{ n }}'}
build: 'true'
command: echo steps {{ n }}
timeout: 1m
repetitions: 1
warmup: 0
checks: [{stdout: steps}]
collect:
  - {format: regex, pattern: 'steps (?<value>\d+)', measure: steps, kind: exact}
tolerances:
  - {measure: steps, band: 1%}
