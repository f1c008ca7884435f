# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: Checkpoints and a restart through collective MPI-IO
tags: [quick, mpi]
ranks: 2
inputs: [checkpoint.c]
requires: [mpicc]
build: mpicc -O2 -g -Wall -Werror -o checkpoint checkpoint.c
mpi: ./checkpoint 262144
repetitions: {min: 5, max: 10}
collect:
  - format: probe
  - {format: regex, pattern: 'checksum = (?<value>\S+)', region: restart, measure: checksum, kind: result}
tolerances:
  # The page cache decides how long a write takes.
  - {kind: timed, band: 25%, absolute: 1ms}
