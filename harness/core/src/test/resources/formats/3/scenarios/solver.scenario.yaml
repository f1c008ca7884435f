inputs: [profile.csv, counts.txt, grid.txt, mass.txt]
command: true; cat profile.csv; echo residual = 1.25e-6 >residual; cp counts.txt callgrind.out.7; cp grid.txt written.txt; cp mass.txt masses
repetitions: 5
collect:
  - {format: csv}
  - {format: regex, files: residual, pattern: '= (?<value>\S+)', region: solver, measure: residual, kind: result}
  - {format: callgrind}
  - {format: field, files: written.txt}
  - {format: regex, files: masses, pattern: 'rank (?<rank>\d+) thread (?<thread>\d+) mass = (?<value>\S+)', region: solver, measure: mass, kind: result}
