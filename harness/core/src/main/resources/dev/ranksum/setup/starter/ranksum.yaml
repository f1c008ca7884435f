@BUILDS@

@SETTINGS@

# With --testbed cluster, the same scenarios run as Slurm jobs.
# testbeds:
#   cluster:
#     runtime: slurm
#     account: my-project
#     partition: debug
#     setup: module load gcc openmpi
