# shellcheck shell=sh
# Prints "ranksum KIND CHECKSUM SIZE NAME PATH" for each program and library that the case does not build.
# Arguments: the case's own folders beside the working directory, then --, then words that may name programs.

own="$(pwd -P)/"
while [ "$1" != -- ]; do
  own="$own
$(cd "$1" && pwd -P)/"
  shift
done
shift

is_own() {
  while IFS= read -r folder; do
    case $1 in "$folder"*) return 0 ;; esac
  done <<END
$own
END
  return 1
}

say() {
  real=$(readlink -f "$2")
  is_own "$real" || printf 'ranksum %s %s %s %s\n' "$1" "$(cksum <"$real")" "${2##*/}" "$real"
}

libraries=
for word in "$@"; do
  program=$(command -v "$word") || continue
  case $program in */*) ;; *) continue ;; esac
  if [ -f "$program" ] && [ -x "$program" ]; then
    say program "$program"
    libraries="$libraries
$(ldd "$program" 2>/dev/null | sed -n 's/.* => \(.*\) (0x.*/\1/p')"
  fi
done

printf '%s\n' "$libraries" | sort -u | while IFS= read -r library; do
  [ ! -f "$library" ] || say library "$library"
done
