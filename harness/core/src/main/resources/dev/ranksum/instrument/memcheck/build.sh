# shellcheck shell=sh
# Builds what brings each program under Memcheck, with the tools that check.sh has found.

# shellcheck source=/dev/null
instrument=memcheck . valgrind/follow.sh
chmod +x watch
