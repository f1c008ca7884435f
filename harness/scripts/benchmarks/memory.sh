# shellcheck shell=bash
# The heap counter against heaptrack, on a program that mostly allocates. io.sh has its cost on LAMMPS.

cp -r "${home:?}"/harness/core/src/main/resources/dev/ranksum/instrument/{common/*,memory/*,preload} .
cat tools.sh preload/check.sh build.sh | sh -es >/dev/null
mkdir case
export RANKSUM_FOLDER=$PWD/case RANKSUM_SOURCE=$PWD RANKSUM_WRAP=$PWD/count
c++ -O2 -g -o allocations "$home/harness/scripts/benchmarks/allocations.cpp"

# least COMMAND...: the least processor time of a command and its children, which other load changes least.
least() {
  local TIMEFORMAT='%U %S'
  for ((round = 0; round < ${rounds:?}; round++)); do
    rm -f case/*
    { time "$@" >/dev/null 2>&1; } 2>&1
  done | awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print least }'
}

theirs=$(least heaptrack -o profile ./allocations 1000000 1000)
row "3 million allocations with the stacks, against heaptrack" \
  "$(least env RANKSUM_MEMORY_EXPLAINS=1 "$RANKSUM_WRAP" ./allocations 1000000 1000)" "$theirs" s 1
row "3 million allocations, against heaptrack" "$(least "$RANKSUM_WRAP" ./allocations 1000000 1000)" "$theirs" s 0.5
counted=$(awk '$1 == "heap" { print $3 }' case/*)
traced=$(heaptrack_print profile.* | awk '/^calls to allocation functions/ { print $5 }')
row "The larger count of allocations, against the smaller" "$((counted > traced ? counted : traced))" \
  "$((counted > traced ? traced : counted))" calls 1.00001
row "Ten times the allocations" "$(least "$RANKSUM_WRAP" ./allocations 5000000 1000)" \
  "$(least "$RANKSUM_WRAP" ./allocations 500000 1000)" s 11
row "Ten times the allocations, a third of which stay alive" "$(least "$RANKSUM_WRAP" ./allocations 3000000 3000000)" \
  "$(least "$RANKSUM_WRAP" ./allocations 300000 300000)" s 11
