# shellcheck shell=bash
# Writes what a build depends on beside its files into the notes. Argument: the home of the kept folder.
ranksum_shell_state >"$1/notes/shell"
ranksum_obstacle >"$1/notes/obstacle"
env -0 >"$1/notes/variables"
{ uname -sm && grep -E '^(model name|flags|Features|CPU part|cpu)[[:space:]]*:' /proc/cpuinfo | sort -u; } >"$1/notes/processor"
{ uname -a && nproc && id -u && id -G && umask; } >"$1/notes/machine" 2>&1
