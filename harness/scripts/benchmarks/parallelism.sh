# shellcheck shell=bash
# What the critical path makes of the changes in parallelism/changes.txt, and how much slower each really is on 2 cores.
# PARALLELISM_PARTS chooses among verdicts and times. The times need a quiet machine. CHANGES is a pattern for the macros.

parts=" ${PARALLELISM_PARTS:-verdicts times} "
sources=${home:?}/harness/scripts/benchmarks/parallelism
mapfile -t changes < <(grep -E "^\w+ (${CHANGES:-\w+}) " "$sources/changes.txt")
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# prepare FOLDER PROGRAM MACRO: copies the source with that change, and sets $build.
prepare() {
  mkdir -p "$1"
  cp "$sources/$2.c" "$1"
  echo "#define $3" >"$1/change.h"
  case $2:$3 in
    ranks:*) build=mpicc ;;
    *:NO_OPENMP) build=cc ;;
    *) build="cc -fopenmp" ;;
  esac
  build+=" -O2 -fno-tree-vectorize -g -o app $2.c"
}

# judge PROGRAM MACRO: runs a narrow and a wide case, in that order.
judge() {
  local folder=$1/scenarios/solver size
  prepare "$folder" "$1" "$2"
  if [ "$1" = ranks ]; then
    printf 'ranks: [2, 4]\ntimeout: 2m\nbuild: %s\nmpi: ./app 8\ncollect: {format: work}\n' "$build" >"$folder/solver.scenario.yaml"
  else
    for size in 02 16; do
      printf 'timeout: 2m\nbuild: %s\ncommand: ./app 10\ncollect: {format: work, threads: %d}\n' "$build" $((10#$size)) \
        >"$folder/on$size.scenario.yaml"
    done
  fi
  ranksum -C "$1" run >"$1.log" || [ $? = 1 ]
}

# fields PROGRAM NAME: that of each case of the last run.
fields() {
  sed -n "s/^      \"$2\": \"\(.*\)\",\$/\1/p" "$1/reports/latest/results.json"
}

if [[ $parts == *" verdicts "* ]]; then
  printf '\n| Change | Path on 2 | On 16 threads or 4 ranks | Verdicts | Finding on the latter | Line of the change |\n|---|---|---|---|---|---|\n'
  for change in "${changes[@]}"; do
    read -r program macro words <<<"$change"
    if [ ! -d "$program" ]; then
      judge "$program" UNCHANGED
      ranksum -C "$program" approve >/dev/null
    fi
    judge "$program" "$macro"
    paths=$(grep '"measure": "critical_path"' "$program/reports/latest/results.json" | grep -oE '"change": [^,]*' |
      awk '{ printf "%+.1f %% | ", 100 * $2 }')
    echo "| $words | $paths$(fields "$program" verdict | xargs) | $(fields "$program" message | tail -n 1) |" \
      "$(sed -n "\\|/\\* $macro \\*/|=" "$sources/$program.c") |"
  done
fi

# seconds_of FOLDER PROGRAM: the time of its steps, without its start.
seconds_of() {
  if [ "$2" = ranks ]; then
    mpirun -n 2 "$1/app" 1200 timed
  else
    OMP_NUM_THREADS=2 OMP_PROC_BIND=true "$1/app" 2000 timed
  fi
}

if [[ $parts == *" times "* ]]; then
  printf '\n| Change | Real slowdown on 2 cores |\n|---|---|\n'
  for change in "${changes[@]}"; do
    read -r program macro words <<<"$change"
    for side in UNCHANGED "$macro"; do
      prepare "timed/$side" "$program" "$side"
      (cd "timed/$side" && $build)
    done
    for ((round = 0; round < ${rounds:?}; round++)); do
      echo "$(seconds_of timed/UNCHANGED "$program") $(seconds_of "timed/$macro" "$program")"
    done | awk '{ print $2 / $1 }' | sort -g |
      awk -v words="$words" -v middle=$(((rounds + 1) / 2)) 'NR == middle { printf "| %s | %+.0f %% |\n", words, 100 * ($1 - 1) }'
  done
fi
