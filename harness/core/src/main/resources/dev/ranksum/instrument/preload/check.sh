# shellcheck shell=sh
# Finds a C compiler.

find_a_compiler
echo "is compiled with ${compiler:?}"
