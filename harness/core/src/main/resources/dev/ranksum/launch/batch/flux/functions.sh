# shellcheck shell=sh
# What agent.sh needs of Flux. Scheduler.agentFunctions describes each function.

on_each_node() {
  flux exec --noinput --label-io sh "$1"
}

# A job is an instance of its own, which needs no controller.
lost_controller() {
  false
}
