# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: A wave on a drum, whose field depends neither on the ranks nor on a restart
tags: [quick, mpi]
ranks: [1, 3]
matrix: {restart: [no, yes]}
inputs: [wave.c, netcdf.h]
requires: [mpicc, mpirun]
# Without fused multiplications, the bits are the same on every processor.
build: mpicc -O2 -ffp-contract=off -Wall -Werror -o wave wave.c
command: |
  set -e
  if [ {{ restart }} = yes ]; then
    mpirun -n {{ ranks }} ./wave 40
    mpirun -n {{ ranks }} ./wave 80 --resume
  else
    mpirun -n {{ ranks }} ./wave 80
  fi
repetitions: 1
collect:
  - {format: field, files: wave.nc, same_across: [ranks, restart]}
expect:
  - {region: height, above: -1, below: 1.001}
