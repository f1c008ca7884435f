# shellcheck shell=sh
# Prints the kernel's counters of CPU time, as CpuCounters reads them.
counters() {
  grep Cpus_allowed_list /proc/$$/status
  grep ^cpu /proc/stat
  cat /proc/$$/stat /sys/fs/cgroup/cpu.stat /sys/fs/cgroup/cpu/cpu.stat
} 2>/dev/null
