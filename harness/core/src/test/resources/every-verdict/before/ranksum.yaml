defaults:
  repetitions: 5
  command: cat profile.csv
  collect: [{format: csv}]
