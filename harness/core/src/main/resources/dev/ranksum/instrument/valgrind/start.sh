# shellcheck shell=sh
# Sourced by an instrument's wrapper, to run one rank, a command or a whole test under Valgrind. All its processes
# leave their files in one new folder. The wrapper names the $instrument, and its function "options" prints the tool's.
# It may name a $tool that is not one of Valgrind's own.

# shellcheck source=/dev/null
. "${0%/*}/rank.sh"

folder=$(mktemp -d "${RANKSUM_FOLDER:?}/ranksum-${instrument:?}.XXXXXXXX") || exit

# Debian's valgrind is a script, whose shell would change the environment of each process.
if ! valgrind=$(command -v valgrind.bin || command -v valgrind); then
  echo "ranksum $instrument error:" 'there is no valgrind where this rank runs. Install it there, or load it in "setup".' >&2
  exit 1
fi

# The settings lie in files, since a program may clear the environment.
printf %s "${RANKSUM_WRAP:-$0}" >"$folder/wrapper"
printf %s "${RANKSUM_SOURCE:-}" >"$folder/source"
printf %s "${RANKSUM_WHOLE_TEST:-}" >"$folder/test"
printf %s "${RANKSUM_VALGRIND_IGNORE:-}" >"$folder/ignore"
{
  printf '%s\n' "${tool:-$valgrind}" --command-line-only=yes --vgdb=no --fair-sched=try --trace-children=yes
  options
} >"$folder/valgrind"

exec "${0%/*}/follow" "$folder" "$@"
