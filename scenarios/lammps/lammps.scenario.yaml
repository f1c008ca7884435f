# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: LAMMPS melts a crystal; its thermodynamics, timing breakdown and MPI calls
tags: [real]
ranks: [1, 2]
requires: [lmp, mpicc]
env: {OMP_NUM_THREADS: 1}
mpi: lmp -log none -in melt.in
repetitions: {min: 3, max: 5}
collect:
  - format: lammps
  - format: probe
tolerances:
  # Rounding differs between CPUs, and a trajectory amplifies it.
  - {region: thermo, band: 0.01%, absolute: 1e-6, same_across: ranks}
  # It decides when an atom crosses to another rank, too.
  - {measure: bytes, band: 1%}
