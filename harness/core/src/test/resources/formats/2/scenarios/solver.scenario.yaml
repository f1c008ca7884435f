inputs: [profile.csv, counts.txt, grid.txt]
command: true; cat profile.csv; echo residual = 1.25e-6 >residual; cp counts.txt callgrind.out.7; cp grid.txt written.txt
repetitions: 5
collect:
  - {format: csv}
  - {format: regex, files: residual, pattern: '= (?<value>\S+)', region: solver, measure: residual, kind: result}
  - {format: callgrind}
  - {format: field, files: written.txt}
