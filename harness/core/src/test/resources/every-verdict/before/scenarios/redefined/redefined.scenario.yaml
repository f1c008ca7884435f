description: Its kind changes
command: cat profile.csv; cp out.txt answer
collect:
  - {format: csv}
  - {format: regex, files: answer, pattern: '(?<measure>[a-z]+) = (?<value>.+)', region: solver, kind: exact}
