# shellcheck shell=sh
[ -n "$1" ] || fail "there is no digit."
