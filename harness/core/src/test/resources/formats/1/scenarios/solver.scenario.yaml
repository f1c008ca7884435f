inputs: [profile.csv]
command: cat profile.csv; echo residual = 1.25e-6 >residual
repetitions: 5
collect:
  - {format: csv}
  - {format: regex, files: residual, pattern: '= (?<value>\S+)', region: solver, measure: residual, kind: result}
