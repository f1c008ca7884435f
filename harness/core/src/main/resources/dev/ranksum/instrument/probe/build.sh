# shellcheck shell=sh
# Builds the probe's two libraries and the gate before them, with the compiler that check.sh has found.

${compiler:?} -E -P -x c headers.h >headers.i
grep -oE 'MPIX?_[A-Z][a-z][a-z_0-9]*' headers.i | sort -u | sed 's/.*/#define HAS_& ~, KEEP/' >declared.h

# What a wrapper adds to a command tells one MPI's libraries from another's.
# shellcheck disable=SC2034 # compile reads it.
compiler_adds=$({
  $compiler -show || true
  [ -z "${CRAYPE_VERSION:-}" ] || $compiler --cray-print-opts=all || true
} 2>&1)

# Cray's older wrappers link statically unless told.
export CRAYPE_LINK_TYPE=dynamic

compile libranksum-probe.so probe.c watch.c -O2 -shared -fPIC -pthread
chmod +x preload

# The gate is loaded into programs without MPI too, so it must not be linked with one.
# A jump in place of a call would write to the stack where a function has fewer arguments than the gate.
(
  compiler=$(command -v cc || command -v gcc || echo "$compiler")
  compile libranksum-gate.so gate.c -O1 -fno-optimize-sibling-calls -shared -fPIC -pthread -Wl,--as-needed
)

# This one is never timed, so it is built the quickest way. It only explains: a case can do without it.
mkdir -p sites
if compile sites/libranksum-probe.so probe.c watch.c -O0 -DRANKSUM_SITES -shared -fPIC -pthread; then
  cp -p preload rank.sh libranksum-gate.so sites/
fi
