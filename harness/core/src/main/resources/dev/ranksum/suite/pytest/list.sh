# shellcheck shell=sh disable=SC2154
# Prints one line of JSON, with what the plugin lists on each rank. It runs in the project's root.
# Arguments: those of pytest. $ranksum_plugin is the plugin's text. TestRunner.onRanks may set $ranksum_ranks and $ranksum_launcher.

fail() {
  echo "error: $1" >&2
  exit 1
}

# A version manager has a "pytest" on the PATH also for a Python that lacks it.
if command -v pytest >/dev/null 2>&1 && { [ ! -d "$(dirname "$(command -v pytest)")/../versions" ] || pytest --version >/dev/null 2>&1; }; then
  pytest=pytest
elif python3 -c 'import importlib.util, sys; sys.exit(importlib.util.find_spec("pytest") is None)' 2>/dev/null; then
  pytest='python3 -m pytest'
else
  fail 'there is no pytest on the PATH, and python3 has none. Install it, or activate its environment in "setup", as in: setup: . venv/bin/activate'
fi

folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
printf %s "$ranksum_plugin" >"$folder/ranksum_pytest.py"

# collect LAUNCHER ARGUMENTS...: each process writes a file into $folder/listed.
collect() {
  launcher=$1
  shift
  rm -rf "$folder/listed" && mkdir "$folder/listed" || exit
  set -- env RANKSUM_PYTEST=list PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$folder" HYPOTHESIS_STORAGE_DIRECTORY="$folder/hypothesis" \
    sh -c "exec $pytest \"\$@\"" pytest -o "cache_dir=$folder/cache" --collect-only -qqq -p ranksum_pytest "$@"
  eval "$launcher \"\$@\"" >"$folder/output" 2>&1 </dev/null
}

listed() {
  find "$folder/listed" -name '*.json' | wc -l
}

# finish RANKS: prints the listing. RANKS is the number that the tests could not be listed on, or 0.
finish() {
  printf '\nranksum-pytest {"command": "%s", "unlistedRanks": %d, "processes": [%s]}\n' "$pytest" "$1" "$(cat "$folder"/listed/*.json | paste -sd , -)"
  exit
}

if [ -n "${ranksum_launcher:-}" ]; then
  collect "timeout -k 5 300 $ranksum_launcher" "$@" && [ "$(listed)" -eq "$ranksum_ranks" ] && finish 0
  # A rank that cannot collect a file has the others ended.
  ! grep -qs '"errors": \[{' "$folder"/listed/*.json || finish 0
fi

collect '' "$@" || grep -qs '"errors": \[{' "$folder"/listed/*.json && [ "$(listed)" -eq 1 ] && finish $((${ranksum_ranks:-0} > 1 ? ranksum_ranks : 0))
cat "$folder/output" >&2
cause=$(grep -aiE '^E  |error:' "$folder/output" | tail -n 1 | sed 's/^E  *//; s/\.$//')
echo "ranksum pytest error: ${cause:-pytest gave no list}. Try \"$pytest --collect-only\" with the same arguments in the project's root." >&2
exit 1
