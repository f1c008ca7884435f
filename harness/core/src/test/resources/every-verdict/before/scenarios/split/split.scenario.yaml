description: The answer comes to depend on the ranks
ranks: [1, 2]
command: cat profile.csv; cp {{ ranks }}.txt answer
collect:
  - {format: csv}
  - {format: regex, files: answer, pattern: '(?<measure>[a-z]+) = (?<value>.+)', region: solver, kind: result, same_across: ranks}
