hpcg:
  description: The report of HPCG 3.1, and the YAML of 3.0.
  mark:
    - 'HPCG result is (IN)?VALID'
    - '^HPCG-Benchmark( version: .*)?\s*$'
  files: HPCG-Benchmark*
  collect:
    - format: regex
      pattern: 'HPCG result is VALID with a GFLOP/s rating of[=:] ?(?<rate>\S+)'
      region: Final Summary
      unit: Gflop/s
      numbered: true
      context: &problem
        - 'Distributed Processes[=:] ?(?<processes>\d+)'
        - 'Threads per processes[=:] ?(?<threads>\d+)'
        - 'Global nx[=:] ?(?<nx>\d+)'
        - 'Global ny[=:] ?(?<ny>\d+)'
        - 'Global nz[=:] ?(?<nz>\d+)'
    - format: regex
      pattern: 'Optimized CG iterations per set[=:] ?(?<iterations>\S+)'
      region: CG
      kind: exact
      portable: false
      numbered: true
      optional: true
      context: *problem
    - format: regex
      pattern: 'Scaled residual mean[=:] ?(?<residual>\S+)'
      region: CG
      kind: result
      ungated: residual
      numbered: true
      optional: true
      context: *problem
    # HPCG repeats its work until a given time has passed, so its times only explain the rating.
    - &section
      format: table
      start: '^Benchmark Time Summary[=:]\s*$'
      end: '^Floating Point Operations Summary'
      separator: '.*::|[=:]'
      columns: [region, time (s)]
      totals: true
      ungated: [time, bandwidth, rate]
      numbered: true
      optional: true
      context: *problem
    - {<<: *section, start: '^GB/s Summary[=:]\s*$', end: '^GFLOP/s Summary', columns: [region, bandwidth (GB/s)]}
    - {<<: *section, start: '^GFLOP/s Summary[=:]\s*$', end: '^User Optimization', columns: [region, rate (Gflop/s)]}
    # Each run in a file must end.
    - {format: table, columns: '-', optional: true, start: '^HPCG-Benchmark( version: .*)?$', end: 'execution time \(sec\)|upload results'}
  checks:
    - absent: 'Result[=:] ?FAILED|HPCG result is[=: ]+INVALID'
    - stdout: 'execution time \(sec\)|upload results'
