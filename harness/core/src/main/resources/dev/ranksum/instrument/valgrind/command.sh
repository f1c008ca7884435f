# shellcheck shell=bash
# Sourced to run a scenario's command under Valgrind: $ranksum_program, or else $ranksum_script.
# Its files go to $ranksum_folder, into folders whose names begin with $ranksum_prefix.

if [ -n "${ranksum_program:-}" ]; then
  eval "unset ranksum_program; \"\$RANKSUM_WRAP\" $ranksum_program"
else
  # A script gets a new shell, under Valgrind. That reads what the scenario's setup has defined from a file.
  set -- "${ranksum_script?}"
  unset ranksum_script
  RANKSUM_VALGRIND_SHELL=$(mktemp)
  export RANKSUM_VALGRIND_SHELL
  if [ -n "${BASH_VERSION:-}" ]; then
    # A new shell has the exported variables, and its own.
    ranksum_known=" FUNCNAME PIPESTATUS $("$BASH" -c 'compgen -v' | tr '\n' ' ')"
    for ranksum_name in $(compgen -v); do
      case $ranksum_name in BASH_* | ranksum_*) continue ;; esac
      case $ranksum_known in *" $ranksum_name "*) continue ;; esac
      declare -p "$ranksum_name"
    done
    declare -f
  fi >"$RANKSUM_VALGRIND_SHELL"
  "$RANKSUM_WRAP" "${BASH:-sh}" -c ". \"\$RANKSUM_VALGRIND_SHELL\"; $1"
fi

# A helper that ends with its parent, as Python's do, needs a moment to write its file.
# The arguments of each process under Valgrind name its folder.
ranksum_waits=0
# shellcheck disable=SC2062 # The patterns come from the pipe.
while [ $((ranksum_waits += 1)) -le 25 ] &&
  (cd "${ranksum_folder:?}" && printf '%s/\n' "${ranksum_prefix:?}".*) | grep -qsF -f - /proc/[0-9]*/cmdline; do
  sleep 0.2
done
