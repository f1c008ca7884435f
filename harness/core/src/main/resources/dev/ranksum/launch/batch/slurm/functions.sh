# shellcheck shell=sh
# What agent.sh needs of Slurm. Scheduler.agentFunctions describes each function.

on_each_node() {
  nodes=${SLURM_JOB_NUM_NODES:-1}
  SLURM_OVERLAP=1 SLURM_WHOLE=1 srun --label --nodes="$nodes" --ntasks="$nodes" --ntasks-per-node=1 \
    --cpus-per-task=1 --cpu-bind=none --mpi=none "$@"
}

lost_controller() {
  grep -qsE '^srun: error: .*(contact slurm controller|Socket timed out|confirm allocation|receive failure)' "$@"
}
