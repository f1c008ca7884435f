mdtest:
  description: The summaries of mdtest.
  mark:
    - 'mdtest-\S+ was launched with'
    - 'SUMMARY (rate|time)[^:]*: \(of \d+ iterations\)'
  collect:
    - &summary
      format: table
      start: '^\s*SUMMARY( rate)?( \(in ops/sec\))?: \(of \d+ iterations\)'
      end: '^\s*(-- finished at|SUMMARY|\d+ tasks, )'
      # A phase that was not run has a row of zeros.
      rows: '^\s*(Directory|File|Tree) [a-z]+\b(?![\s:]*(0\.000\s+){3})'
      columns: [region, '-', '-', rate (op/s), '-']
      context: '^\s*(?<processes>\d+) tasks, (?<items>\d+) (file|director)'
      numbered: true
      optional: true
    # These are seconds for a whole phase, even under the title "in ms/op".
    - <<: *summary
      start: '^\s*SUMMARY (time[^:]*|\(in sec\)): \(of \d+ iterations\)'
      columns: [region, '-', '-', time (s), '-']
    # Each run in a file must end.
    - {format: table, columns: '-', optional: true, start: 'mdtest-\S+ was launched with', end: '-- finished at'}
  checks:
    # mdtest goes on after an operation has failed, and a failure is fast.
    - absent: 'ERROR: verifying the data|WARNING: unable to [a-z]+ (file|directory|tree|write)|FAILED in \w+'
    - stdout: 'SUMMARY[^:]*: \(of \d+ iterations\)'
