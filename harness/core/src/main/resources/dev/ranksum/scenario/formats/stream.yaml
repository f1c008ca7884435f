stream:
  description: STREAM, in C or Fortran, and BabelStream.
  mark:
    - 'STREAM [Vv]ersion \$Revision'
    - 'Function\s+((Best )?Rate \(?MB/s|\w+/s(ec)?\s+Min \(sec\))'
    - '^function,num_times,n_elements'
  collect:
    - format: table    # STREAM
      start: '^\s*Function\s+(Best )?Rate \(?(?<unit>MB/s)'
      end: 'Solution Validates'
      rows: '^\s*\w+:\s'
      columns: [region, bandwidth, '-', '-', '-']
      context: ['Array size =\s*(?<elements>\d+)', 'Number of Threads (counted )?=\s*(?<threads>\d+)']
      numbered: true
      optional: true
    - format: table    # BabelStream, whose table has no end mark
      start: '^\s*Function\s+(?<unit>\w+/s(ec)?)\s+Min \(sec\)'
      rows: '^\s*(Copy|Mul|Add|Triad|Dot|Nstream)\b'
      columns: [region, bandwidth, '-', '-', '-']
      context: ['^Precision: (?<precision>\w+)', '^Array size: (?<array>[\d.]+ \w+)']
      numbered: true
      optional: true
    - format: table    # BabelStream with --csv
      start: '^function,num_times,n_elements,sizeof,max_(mbytes|MB)_per_sec,'
      rows: '^\w+,\d'
      separator: ','
      columns: [region, '-', elements, sizeof, bandwidth (MB/s), '-', '-', '-']
      labels: [elements, sizeof]
      numbered: true
      optional: true
    # Each run in a file must end.
    - {format: table, columns: '-', optional: true, start: 'STREAM [Vv]ersion \$Revision', end: 'Solution Validates'}
    - {format: table, columns: '-', optional: true, start: '^BabelStream$', end: '^\s*(Function|function,|Bandwidth \()'}
  checks:
    - absent: 'Failed Validation|Validation failed|FAILED validation'
    - stdout: 'Solution Validates|Function\s+\w+/s(ec)?\s+Min \(sec\)|sizeof,max_(mbytes|MB)_per_sec,'
