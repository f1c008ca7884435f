# shellcheck shell=bash
# Runs a build through ccache, where that is installed. Arguments: the home of the kept folder, the build's folder, the build's
# script, and "observed" if strace is to write a trace into the notes.
ranksum_home=$(cd "$1" && pwd -P) && mkdir -p "$ranksum_home/cache" "$ranksum_home/bin" || exit
TMPDIR=$(mktemp -d) && TMPDIR=$(cd "$TMPDIR" && pwd -P) || exit
ranksum_shell_state >"$TMPDIR/.shell"

# Make, CMake and the wrappers of MPI all find a compiler by its name.
ranksum_link_compilers() {
  local folder program IFS=: compiler='^([a-z0-9_]+-[-a-z0-9_]+-)?(cc|c\+\+|gcc|g\+\+|clang|clang\+\+|icc|icpc|icx|icpx)(-[0-9.]+)?$'
  for folder in $PATH; do
    for program in "$folder"/*{cc,++,clang,icpc,icx,icpx}*; do
      if [[ ${program##*/} =~ $compiler && -x $program && ! -L $ranksum_home/bin/${program##*/} ]]; then
        ln -s "$1" "$ranksum_home/bin/${program##*/}"
      fi
    done
  done
}

if ranksum_ccache=$(type -P ccache) && [[ -z ${CCACHE_DISABLE:-} && $ranksum_home != *:* ]]; then
  ranksum_link_compilers "$ranksum_ccache"
  unset "${!CCACHE_@}"
  # The direct mode would miss a new header that hides another, and would keep the compiler's search from the trace.
  # Without that mode, this sloppiness only spares ccache thousands of looks at headers whose text it hashes anyway.
  printf '%s\n' 'direct_mode = false' 'keep_comments_cpp = true' 'compiler_check = content' 'max_size = 2G' \
    'sloppiness = system_headers' >"$ranksum_home/cache/ccache.conf"
  export PATH=$ranksum_home/bin:$PATH CCACHE_DIR=$ranksum_home/cache CCACHE_TEMPDIR=$ranksum_home/cache/tmp \
    CCACHE_CONFIGPATH=$ranksum_home/cache/ccache.conf
fi

# Python and git would write their caches among the sources, and so change what the next build finds.
export PYTHONDONTWRITEBYTECODE=1 GIT_OPTIONAL_LOCKS=0

# shellcheck disable=SC2016 # For the inner shell.
ranksum_command=("$BASH" -c 'ranksum_step=$1; shift; . "$TMPDIR/.shell"; eval "$ranksum_step"' "$0" "$3")
if [ "$4" = observed ]; then
  # The clock of a file system moves in ticks. What was written before must be older than the start.
  sleep 0.02
  touch "$ranksum_home/notes/start"
  printf '%s\0' "$(find "$ranksum_home/notes/start" -printf %C@)" "$(pwd -P)" "$(cd "$2" && pwd -P)" "$TMPDIR" "$ranksum_home" \
    >"$ranksum_home/notes/start"
  # The last file shows that the trace is whole.
  # shellcheck disable=SC2016
  ranksum_strace -o "$ranksum_home/notes/trace" "$BASH" -c '"${@:2}"; s=$?; grep TracerPid /proc/$$/status >"$1"; exit $s' "$0" \
    "$TMPDIR/.end" "${ranksum_command[@]}"
  ranksum_status=$?
  # strace ends with the last process, and a helper such as Open MPI's daemon takes a moment longer than its program.
  ranksum_tracer=$(tr -dc 0-9 <"$TMPDIR/.end")
  for _ in {1..100}; do
    [ -e "/proc/${ranksum_tracer:-0}/cwd" ] || break
    sleep 0.02
  done
else
  "${ranksum_command[@]}"
  ranksum_status=$?
fi
rm -rf "$TMPDIR"
exit "$ranksum_status"
