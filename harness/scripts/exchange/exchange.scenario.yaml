description: The demo's exchange, which runs to its end and would hang with larger messages
ranks: 2
build: mpicc -O2 -g -o exchange exchange.c
mpi: ./exchange
checks:
  - stdout: swapped
collect: [safety, memcheck]
