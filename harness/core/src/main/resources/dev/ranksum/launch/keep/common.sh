# shellcheck shell=bash
# Begins each script of a kept build. These run in the shell of the testbed's setup, so their names all start with "ranksum_".
if [ -z "${BASH_VERSION:-}" ]; then
  echo 'there is no bash' >&2
  exit 1
fi
ranksum_options=$(set +o && shopt -p)
set +aefuvxC +o pipefail

# With -D the caller waits for the command alone, and not for a daemon that the command leaves behind.
# A call is listed if it takes a path, starts a process, or may bring in data from elsewhere. "?" marks those that some machines lack.
ranksum_strace() {
  local sockets=connect,bind,getsockname,sendto,sendmsg,sendmmsg
  local others='ptrace,unshare,setns,open_by_handle_at,mq_open,?msgget,?shmget,?io_uring_setup,?pidfd_getfd'
  strace -D -f --seccomp-bpf -q -y -s 0 -e "verbose=$sockets,?clone3,?openat2" \
    -e "trace=%file,fchdir,?getdents,getdents64,?fork,?vfork,clone,?clone3,$sockets,$others" "$@"
}

# Prints why no build can be observed here, or nothing.
ranksum_obstacle() {
  local complaint
  if ! type -P strace >/dev/null; then
    echo 'there is no strace. Install it where the build runs'
  elif ! complaint=$(ranksum_strace -o /dev/null true 2>&1) || [ -n "$complaint" ]; then
    echo "strace does not work here (${complaint%%$'\n'*}). It needs version 5.3 or later, and the right to use ptrace"
  fi
}

# Prints, as commands, what the setup has left in the shell beside the environment.
ranksum_shell_state() {
  local ranksum_name ranksum_usual IFS=$'\n'
  ranksum_usual=$'\n'$(compgen -e && env -i "$BASH" --norc -c 'true | true; f() { compgen -v; }; f')$'\n'
  for ranksum_name in $(compgen -v); do
    [[ $ranksum_name =~ ^(ranksum|BASH)_ || $ranksum_usual == *$'\n'"$ranksum_name"$'\n'* ]] || declare -p "$ranksum_name"
  done
  echo 'shopt -s extglob'
  declare -f
  alias -p
  echo "$ranksum_options"
}
