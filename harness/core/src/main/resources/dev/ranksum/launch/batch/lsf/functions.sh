# shellcheck shell=sh disable=SC2034
# What agent.sh needs of LSF. hosts.sh describes each part.

slots_per_rank=${cpus_per_rank:?}
advice='Ask for enough slots, and for a "span" that spreads them so'

list_hosts() {
  echo "$LSB_MCPU_HOSTS" | xargs -n 2
}

on_node() {
  blaunch "$1" /bin/sh <"$2"
}

# LSF starts tasks without its management host.
lost_controller() {
  false
}
