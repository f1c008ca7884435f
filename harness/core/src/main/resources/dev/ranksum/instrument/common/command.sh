# shellcheck shell=bash
# Sourced to run a scenario's command behind $ranksum_wrapper: $ranksum_program, or else $ranksum_script.

if [ -n "${ranksum_program:-}" ]; then
  eval "unset ranksum_program; \"\${ranksum_wrapper:?}\" $ranksum_program"
else
  # A script gets a new shell, behind the wrapper. That reads what the scenario's setup has defined from a file.
  set -- "${ranksum_script?}"
  unset ranksum_script
  RANKSUM_SHELL=$(mktemp)
  export RANKSUM_SHELL
  if [ -n "${BASH_VERSION:-}" ]; then
    # A new shell has the exported variables, and its own.
    ranksum_known=" FUNCNAME PIPESTATUS $("$BASH" -c 'compgen -v' | tr '\n' ' ')"
    for ranksum_name in $(compgen -v); do
      case $ranksum_name in BASH_* | ranksum_*) continue ;; esac
      case $ranksum_known in *" $ranksum_name "*) continue ;; esac
      declare -p "$ranksum_name"
    done
    declare -f
  fi >"$RANKSUM_SHELL"
  "${ranksum_wrapper:?}" "${BASH:-sh}" -c ". \"\$RANKSUM_SHELL\"; $1"
fi
