# shellcheck shell=bash
# Sourced to run a scenario's command under Valgrind: $ranksum_program, or else $ranksum_script.
# Its files go to $ranksum_folder, into folders whose names begin with $ranksum_prefix.

# shellcheck disable=SC2034 # For the script that is sourced.
ranksum_wrapper=$RANKSUM_WRAP
# shellcheck source=/dev/null
. "${ranksum_built:?}/command.sh"

# A helper that ends with its parent, as Python's do, needs a moment to write its file.
# The arguments of each process under Valgrind name its folder.
ranksum_waits=0
# shellcheck disable=SC2062 # The patterns come from the pipe.
while [ $((ranksum_waits += 1)) -le 25 ] &&
  (cd "${ranksum_folder:?}" && printf '%s/\n' "${ranksum_prefix:?}".*) | grep -qsF -f - /proc/[0-9]*/cmdline; do
  sleep 0.2
done
