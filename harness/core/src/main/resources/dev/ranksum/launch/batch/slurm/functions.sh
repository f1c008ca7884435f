# shellcheck shell=sh
# What agent.sh needs of Slurm. Scheduler.agentFunctions describes each function.

# Steps inherit the job's --export, and their ranks would lose the case's variables.
export SLURM_EXPORT_ENV=ALL
unset SRUN_EXPORT_ENV

# One task a node that sees all of its CPUs. A number of CPUs would confine it, and the job's tasks for each GPU conflict with it.
on_each_node() (
  nodes=${SLURM_JOB_NUM_NODES:-1}
  unset SLURM_CPUS_PER_TASK SRUN_CPUS_PER_TASK SLURM_TRES_PER_TASK SLURM_CPUS_PER_GPU SLURM_EXACT \
    SLURM_NTASKS_PER_GPU SLURM_NTASKS_PER_TRES SLURM_GPUS SLURM_GPUS_PER_TASK SLURM_GPUS_PER_NODE SLURM_GPU_BIND SLURM_TRES_BIND
  SLURM_OVERLAP=1 srun --label --nodes="$nodes" --ntasks="$nodes" --ntasks-per-node=1 --gres=none --cpu-bind=none --mpi=none sh "$1"
)

lost_controller() {
  grep -qsE '^srun: error: .*(contact slurm controller|Socket timed out|confirm allocation|receive failure)' "$@"
}
