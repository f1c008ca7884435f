description: Is only listed, and loads the classes that read the other common keys.
ranks: [1, 2]
requires: [mpicc]
build: |
  mpicc -o solver solver.c
mpi: ./solver {{ 2 * ranks }}
repetitions: {min: 5, max: 10}
collect:
  - format: probe
  - format: work
  - {format: field, files: out.nc, same_across: ranks}
  - {format: csv, files: out.csv}
tolerances:
  - {region: 'MPI_*', measure: time, where: {size: '<=8'}, band: 20%, absolute: 1ms}
expect:
  - {region: height, below: 1}
