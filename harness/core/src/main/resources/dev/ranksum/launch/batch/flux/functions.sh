# shellcheck shell=sh
# What agent.sh needs of Flux. Scheduler.agentFunctions describes each function.
# Before this stand the cores and the GPUs that the case needs.

# Flux may grant a whole node that has fewer than the job asked for, and mpirun would crowd it.
flux resource list --states=all --no-header --format='{ncores} {ngpus}' | awk -v cores="${cores:?}" -v gpus="${gpus:?}" '
  { has_cores += $1; has_gpus += $2 }
  END {
    if (has_cores >= cores && has_gpus >= gpus) exit 0
    printf "the ranks do not fit %d core(s) and %d GPU(s): they need %d and %d. Ask for more \"nodes\"\n", has_cores, has_gpus, cores, gpus
    exit 1
  }' >&2 || exit 1

on_each_node() {
  flux exec --noinput --label-io sh "$1"
}

# A job is an instance of its own, which needs no controller.
lost_controller() {
  false
}
