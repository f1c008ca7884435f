# shellcheck shell=sh
# Prints the kernel's counters of CPU time, as CpuCounters reads them. It needs cgroups.sh.
counters() {
  grep Cpus_allowed_list /proc/$$/status
  grep ^cpu /proc/stat
  cat /proc/$$/stat
  cgroup_files '' cpu.stat cpuacct.usage cpu.max cpu.cfs_quota_us cpu.cfs_period_us
} 2>/dev/null
