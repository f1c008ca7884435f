#!/bin/sh
# Runs its arguments inside all the wrappers of one launch. Ranksum adds the lines that start them.

# A command may name the chain twice in a row, by two of its variables.
while [ "${1:-}" = "$0" ]; do
  shift
done
export RANKSUM_WRAP="$0"
