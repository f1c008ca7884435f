# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: Heat equation on a plate, with a halo exchange between strips of rows
tags: [quick, mpi]
ranks: [1, 2, 4]
matrix: {cells: [128]}
inputs: [heat.c]
requires: [mpicc]
build: mpicc -O2 -g -Wall -Werror -o heat heat.c -lm
mpi: ./heat {{ cells }} 200
repetitions: {min: 5, max: 10}
checks:
  - stdout: finished after 200 steps
collect:
  - format: probe
  - format: regex
    pattern: 'residual = (?<value>\S+)'
    region: solver
    measure: residual
    kind: result
    same_across: ranks
tolerances:
  # The order of a sum, and so its last digits, depend on the ranks and the compiler.
  - {measure: residual, band: 0.000001%}
  - {region: "MPI_*", measure: time, band: 20%, absolute: 0.5ms}
