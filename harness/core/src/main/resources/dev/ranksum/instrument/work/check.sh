# shellcheck shell=sh
# Finds a C compiler, and Valgrind with the headers and static libraries that a tool of its own is built from.

find_valgrind
: "${valgrind:?}" "${compiler:?}"
version=$("$valgrind" --version)

# field NAME: from Valgrind's file for pkg-config, which need not be installed.
field() {
  sed -n "s/^$1[=:] *//p" "$description"
}

real=$(readlink -f "$valgrind" 2>/dev/null || echo "$valgrind")
found=
for prefix in "${real%/*}/.." "${valgrind%/*}/.." /usr/local /usr; do
  for description in "$prefix"/lib*/pkgconfig/valgrind.pc "$prefix"/lib/*/pkgconfig/valgrind.pc; do
    [ -f "$description" ] || continue
    platform=$(field platform) headers=$prefix/include archives=${description%/*/*}/valgrind
    case $version- in "valgrind-$(field Version)-"*) ;; *) continue ;; esac
    if [ -f "$archives/libcoregrind-$platform.a" ] && [ -f "$headers/valgrind/pub_tool_tooliface.h" ]; then
      found=yes
      break 2
    fi
  done
done
[ -n "$found" ] ||
  fail "$version comes without its static libraries and headers. Install them (Fedora: valgrind-tools-devel; SUSE: valgrind-devel; Alpine: valgrind-dev). On RHEL or without root, take conda-forge's valgrind."
echo "is counted by $version"
