# shellcheck shell=sh
# Finds Valgrind and a C compiler.

find_valgrind
echo "is checked by $("${valgrind:?}" --version)"
