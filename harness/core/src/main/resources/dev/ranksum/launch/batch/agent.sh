#!/bin/sh
# Runs a case's steps on the first node of its allocation, in the folder that Spool describes.
# While Ranksum is away, it does all the launches that Ranksum could still ask for, and ends.

away_after=20
patience=300

# A submission that was repeated, because its answer got lost, must not launch twice.
mkdir claimed || exit 0
here=$PWD
trap 'kill "$pulse"; [ ! -f after.sh ] || on_each_node ./after.sh </dev/null >/dev/null 2>&1; : >"$here/ended"' EXIT
trap 'exit 143' HUP INT TERM
while kill -0 $$ 2>/dev/null && date +%s >"$here/alive"; do sleep 5; done &
pulse=$!

# Grid Engine kills only the job's process group, and a launch has its own. This ends what outlives the agent.
# shellcheck disable=SC2016
setsid sh -c 'while kill -0 "$1"; do sleep 1; done
  grep -lsxzF "RANKSUM_AGENT=$2" /proc/[0-9]*/environ | cut -d / -f 3 | xargs -r kill -KILL' \
  sweeper $$ "$$:$here" </dev/null >/dev/null 2>&1 &
export RANKSUM_AGENT="$$:$here"

# Defines on_each_node and lost_controller. It may write scripts for each node: between.sh in place of load.sh, and after.sh for the end.
# shellcheck source=/dev/null
. ./scheduler.sh
between=./load.sh
[ ! -f between.sh ] || between=./between.sh

# Ranks are children of the scheduler and not of this shell, so other work shows only between launches.
sample_load() {
  on_each_node "$between" </dev/null >running/load 2>running/load-errors && return
  # The nodes that did answer must not vouch for one that did not.
  : >running/load
  return 1
}

succeeded() {
  read -r status _ <"$1/status" && [ "$status" -eq 0 ]
}

# perform STEP.NUMBER: the result appears whole or not at all.
perform() {
  began=$(date +%s)
  while :; do
    sh "steps/${1%.*}.sh" || exit
    if { succeeded running && sample_load; } || ! lost_controller running/stderr running/load-errors ||
      [ $(($(date +%s) - began)) -ge $patience ]; then
      break
    fi
    sleep 5
  done
  mv running "done/$1"
}

# Launches each step once more, in random order. Fails if none is left.
round_alone() {
  left=false
  for script in $(printf '%s\n' steps/*.sh | shuf); do
    step=$(basename "$script" .sh)
    number=1
    while [ -d "done/$step.$number" ] && succeeded "done/$step.$number"; do
      number=$((number + 1))
    done
    if [ ! -d "done/$step.$number" ] && [ $number -le "$(cat "steps/$step.times")" ]; then
      perform "$step.$number"
      left=true
    fi
  done
  $left
}

heard='' heard_at=0
while [ -d "$here/wanted" ]; do
  # Listing a folder gets past a network file system's cache, where a test for one name does not.
  for request in wanted/*; do
    case $request in
      wanted/stop) exit 0 ;;
      wanted/[0-9]*)
        [ -d "done/${request#*/}" ] || perform "${request#*/}"
        rm -f "$request"
        ;;
    esac
  done

  now=$(date +%s)
  read -r beat <../../heartbeat
  if [ "$beat" != "$heard" ] || [ "$heard_at" -eq 0 ]; then
    heard=$beat heard_at=$now
  fi
  if [ $((now - heard_at)) -ge $away_after ]; then
    round_alone || exit 0
  else
    sleep 0.05
  fi
done
