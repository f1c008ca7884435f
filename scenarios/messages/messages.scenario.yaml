# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: Ping-pong and all-reduce over message sizes
tags: [quick, mpi]
ranks: 2
inputs: [messages.c]
requires: [mpicc]
build: mpicc -O2 -Wall -Werror -o messages messages.c
mpi: ./messages messages.csv
repetitions: {min: 5, max: 15}
collect:
  - {format: csv, files: messages.csv, labels: [size], values: [time]}
  - {format: csv, files: messages.csv, labels: [size], values: [checksum], kind: result}
tolerances:
  # Small messages take less than a microsecond, where the cache decides.
  - {measure: time, where: {size: "<=1024"}, band: 25%, absolute: 0.5us}
  - {measure: time, band: 10%}
