# yaml-language-server: $schema=../../docs/schema/scenario.schema.json
description: NWChem's MP2 gradient of water; its energy and its timers
tags: [real]
ranks: 2
requires: [nwchem.openmpi]
launcher: mpirun.openmpi
env: {OMP_NUM_THREADS: 1}
mpi: nwchem.openmpi water.nw
repetitions: {min: 3, max: 5}
collect:
  - {format: regex, pattern: 'Total MP2 energy\s+(?<value>\S+)', region: mp2, measure: energy, unit: Eh, kind: result}
  - format: pstat
tolerances:
  - {measure: energy, absolute: 1e-7}
  # The ranks take their work from a shared counter, so who calls what depends on timing.
  - {measure: calls, gate: false}
