# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: The heat solver's instructions and cache misses, counted under Valgrind
tags: [mpi]
ranks: 2
inputs: [../heat/heat.c]
requires: [mpicc, valgrind]
build: mpicc -O2 -g -Wall -Werror -o heat heat.c -lm
mpi: ./heat 128 200
collect:
  - format: work
