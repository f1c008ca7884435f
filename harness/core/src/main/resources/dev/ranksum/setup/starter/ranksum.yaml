@BUILDS@

jobs: auto # builds, and cases that gate no timing, run side by side

defaults:
  timeout: 2m # for one launch

# With --testbed cluster, the same scenarios run as Slurm jobs.
# testbeds:
#   cluster:
#     runtime: slurm
#     account: my-project
#     partition: debug
#     setup: module load gcc openmpi
