# shellcheck shell=sh disable=SC2154
# Prints the command that starts pytest, and then what the plugin lists, a line each. It runs in the project's root.
# Arguments: those of pytest. $ranksum_plugin is the plugin's text.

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

# shellcheck disable=SC2086 # The command may have several words.
RANKSUM_PYTEST=list PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$folder" \
  HYPOTHESIS_STORAGE_DIRECTORY="$folder/hypothesis" \
  $pytest -o "cache_dir=$folder/cache" --collect-only -qqq -p ranksum_pytest "$@" >"$folder/output" 2>&1
status=$?

# The listing itself tells of a file that cannot be collected, and of a suite without tests.
if [ $status -le 2 ] || [ $status -eq 5 ]; then
  echo "$pytest"
  grep -am 1 '^ranksum-pytest ' "$folder/output" && exit
fi
grep -av '^ranksum-pytest ' "$folder/output" >&2
cause=$(grep -aiE '^E  |error:' "$folder/output" | tail -n 1 | sed 's/^E  *//; s/\.$//')
echo "ranksum pytest error: ${cause:-pytest gave no list}. Try \"$pytest --collect-only\" with the same arguments in the project's root." >&2
exit 1
