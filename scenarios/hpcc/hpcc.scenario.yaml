# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: The HPC Challenge suite at a small size; its rates and its own checks
tags: [real]
ranks: 2
requires: [hpcc]
env: {OMP_NUM_THREADS: 1}
mpi: hpcc
repetitions: {min: 3, max: 5}
collect:
  - {format: hpcc, files: hpccoutf.txt}
tolerances:
  - {kind: timed, band: 25%}
