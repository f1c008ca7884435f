# shellcheck shell=sh
# Prints what a case needs to know about the place where it runs, as "ranksum NAME VALUE" lines.
# Arguments: the MPI launcher (empty for the usual one), then the programs that the case requires. It needs cgroups.sh and cpu.sh.

say() {
  printf 'ranksum %s %s\n' "$1" "$2"
}

has() {
  command -v "$1" >/dev/null 2>&1
}

launcher=$1
shift
for program in "$@"; do
  has "$program" || say missing "$program"
done

say system "$(uname -s)"
say cpu "$(cpu_name /proc/cpuinfo 2>/dev/null)"
cores=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
say cores "$cores"
# Hardware threads of one core list the same siblings. Of a part of the machine, the fewest cores that it can have.
say slots "$(cat /sys/devices/system/cpu/cpu*/topology/thread_siblings_list 2>/dev/null | awk -v mine="$cores" '
  ++seen[$0] == 1 { physical++ }
  seen[$0] > most { most = seen[$0] }
  END { if (NR > 0) print NR == mine ? physical : int((mine + most - 1) / most) }' 2>/dev/null)"
cgroup_files '' cpu.max cpu.cfs_quota_us cpu.cfs_period_us 2>/dev/null || true

for candidate in "${launcher:-mpirun}" "${launcher:-mpiexec}"; do
  if has "$candidate"; then
    found=1
    say launcher "$candidate"
    say mpi "$("$candidate" --version 2>&1 | head -n 20 | tr '\n' ' ')"
    break
  fi
done

# On a cluster, an MPI need not have a launcher of its own.
site=${RANKSUM_SITE_LAUNCHER:-}
if [ -z "${found:-}" ] && [ -n "$site" ] && [ "${launcher:-$site}" = "$site" ]; then
  say launcher "$site"
fi

if has cc; then
  say compiler "$(cc --version 2>/dev/null | head -n 1)"
fi
