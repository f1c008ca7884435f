# shellcheck shell=bash
# Describes the files that the notes list. Each list has a NUL after each item. Argument: the home of the kept folder.
cd "$1/notes" || exit
export LC_ALL=C
unset IFS
rm -f trace
touch now

# ranksum_find EXPRESSION...: applies find(1) to each path of the standard input.
ranksum_find() {
  # shellcheck disable=SC2016 # The inner shell moves the paths before the expression.
  xargs -0r "$BASH" -c 'find "$1" "${@:$0+1}" "${@:2:$0-1}"' "$#" "$@" 2>/dev/null
}

# The kernel itself opens the interpreter of a script and the loader of a program, so no trace shows them.
ranksum_interpreters() {
  local line pattern='^#![[:blank:]]*([^[:blank:]]+)'
  [ -f "$1" ] && [ "$2" -le 5 ] || return 0
  IFS= read -r -n 256 line <"$1"
  if [[ $line =~ $pattern ]]; then
    printf '%s\0' "${BASH_REMATCH[1]}"
    ranksum_interpreters "${BASH_REMATCH[1]}" $(($2 + 1))
  else
    grep -zaoE -m 1 '/[[:print:]]*/ld[^/]*\.so[.0-9]*$' "$1"
  fi
}
while IFS= read -r -d '' ranksum_path; do
  ranksum_interpreters "$ranksum_path" 1
done <executed 2>/dev/null | sort -zu | tee -a paths contents >interpreters

# Contents come before times, so that a change in between shows in the times.
ranksum_stamp='%i %s %T@ %C@'
declare -A ranksum_known
while IFS= read -r -d '' ranksum_one; do
  ranksum_known[$ranksum_one]=1
done <stamps
ranksum_find -H -maxdepth 0 -type f -printf "$ranksum_stamp\\0%p\\0" <contents |
  while IFS= read -r -d '' ranksum_one && IFS= read -r -d '' ranksum_path; do
    [ -n "${ranksum_known[$ranksum_one]}" ] || printf '%s\0' "$ranksum_path"
    ranksum_known[$ranksum_one]=1
  done | xargs -0r sha256sum -z >hashes 2>/dev/null
ranksum_find -H -mindepth 1 -maxdepth 1 -printf '%H\0%y%f\0' <listed >entries
xargs -0r realpath -mz -- <paths >real || exit
{ cat paths real && printf 'now\0'; } | sort -zu | ranksum_find -P -maxdepth 0 -printf "%p\\0%y %m %U %G %l\\0$ranksum_stamp\\0" >found
exit 0
