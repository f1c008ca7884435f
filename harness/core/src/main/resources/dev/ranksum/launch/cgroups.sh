# shellcheck shell=sh
# cgroup_files ROOT NAME...: prints "PATH:LINE" for the named files of this shell's CPU cgroup and of each one above it,
# since a quota on any of them holds. ROOT stands before /proc and /sys. Cgroups.java finds the same folders.
cgroup_files() (
  root=$1
  shift
  while IFS=: read -r _ controllers path; do
    case ,$controllers, in
      ,,) mount=$root/sys/fs/cgroup ;;
      *,cpu,*) mount=$root/sys/fs/cgroup/cpu ;;
      *) continue ;;
    esac
    path=${path%/}
    while :; do
      for name; do
        [ ! -r "$mount$path/$name" ] || grep -H '' "$mount$path/$name"
      done
      [ -n "$path" ] || break
      path=${path%/*}
    done
  done <"$root/proc/self/cgroup"
)
