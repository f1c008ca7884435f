# shellcheck shell=sh
# Lists the programs in the working directory that are newer than the file $1, one a line:
# STARTS-MPI MPI-FUNCTIONS HAS-DEBUG-INFORMATION HAS-KOKKOS HAS-OPENMP REFUSES-COUNTERS BYTES PATH

set +e
imports() {
  { nm -u "$@"; nm -D -u "$@"; } 2>/dev/null | sed 's/.* //; s/@.*//' | grep -i '^mpi_' | sort -u
}

find . \( -name CMakeFiles -o -name _deps -o -name 'meson-*' -o -name subprojects -o -name '.?*' \) -prune \
  -o -type f -perm -u+x -newer "$1" ! -name '*.so' ! -name '*.so.*' ! -name '*.sh' -print | head -n 500 |
  while IFS= read -r file; do
    case $(head -c 4 "$file" | tr -d '\0') in
      ?ELF) debug=$(grep -c -a -m 1 -F debug_line "$file") ;;
      '#!'*)
        # Beside a configure, scripts are the build's own.
        [ -z "$(find . -maxdepth 3 -name config.status)" ] || continue
        debug=1
        ;;
      *) continue ;;
    esac
    # MPI may be started in a library, such as PETSc. The MPI's own bindings do not count.
    libraries=$(ldd "$file" 2>/dev/null | awk '$3 ~ /^\// && $1 !~ /^libmpi/ { print $3 }')
    # shellcheck disable=SC2086
    starts=$(imports "$file" $libraries | grep -c -i -E '^mpi_(session_)?init(_thread)?(_f08)?_*$')
    # Kokkos's messages have this name. A compiler may cut shorter texts into pieces.
    # shellcheck disable=SC2086
    kokkos=$(grep -l -a -F Kokkos::initialize "$file" $libraries | wc -l)
    # shellcheck disable=SC2086
    openmp=$(printf '%s\n' $libraries | grep -c -E '/lib(gomp|omp|iomp5)[.-][^/]*$')
    # A static binary, a sanitizer or another allocator.
    refuses=$({ [ "$(head -c 2 "$file")" = '#!' ] || ldd "$file"; } 2>&1 |
      grep -c -E 'not a dynamic|statically linked|lib([atl]san|hwasan|jemalloc|tcmalloc|mimalloc)')
    echo "$starts $(imports "$file" | wc -l) $debug $kokkos $openmp $refuses $(wc -c <"$file") ${file#./}"
  done
exit 0
