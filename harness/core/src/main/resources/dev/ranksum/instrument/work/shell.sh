# shellcheck shell=bash
# Sourced to count $ranksum_command, which needs a shell. That shell is a new one, under Valgrind.
# It reads the variables and functions that the scenario's setup has defined from $RANKSUM_WORK_SHELL.

set -- "${ranksum_command:?}"
unset ranksum_command
RANKSUM_WORK_SHELL=$(mktemp)
export RANKSUM_WORK_SHELL
if [ -n "${BASH_VERSION:-}" ]; then
  # A new shell has the exported variables, and its own.
  ranksum_known=" FUNCNAME PIPESTATUS $("$BASH" -c 'compgen -v' | tr '\n' ' ')"
  for ranksum_name in $(compgen -v); do
    case $ranksum_name in BASH_* | ranksum_*) continue ;; esac
    case $ranksum_known in *" $ranksum_name "*) continue ;; esac
    declare -p "$ranksum_name"
  done
  declare -f
fi >"$RANKSUM_WORK_SHELL"

"$RANKSUM_WORK" "${BASH:-sh}" -c ". \"\$RANKSUM_WORK_SHELL\"; $1"
