# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: The heat solver on a simulated cluster, with two rows of cells for each rank
tags: [simulated]
ranks: [16, 128, 1024]
scaling: weak
inputs: [heat.c]
requires: [smpicc]
build: smpicc -O2 -Wall -Werror -o heat heat.c -lm
simulate: ./heat {{ 2 * ranks }} 4
platform: {speed: 10Gf, bandwidth: 100Gbps, latency: 1us}
simgrid: {smpi/allreduce: rdb, smpi/barrier: ompi_recursivedoubling}
checks:
  - stdout: finished after 4 steps
