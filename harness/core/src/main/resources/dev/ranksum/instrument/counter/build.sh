# shellcheck shell=sh
# Sourced to link the counter with the Valgrind that check.sh has found. It is a static program without a C library.

(
  # Another "cc" may be a wrapper that adds libraries.
  compiler=$(command -v gcc || echo "${compiler:?}")
  # shellcheck disable=SC2034 # "compile" reads it.
  compiler_adds=$(ls -lLn "${archives:?}")
  linked_with="-lcoregrind-${platform:?} -lvex-$platform -lgcc"
  [ ! -f "$archives/libgcc-sup-$platform.a" ] || linked_with="$linked_with -lgcc-sup-$platform"
  set -- -Wl,--wrap=sanityCheckIRSB
  reader=vgModuleLocal_read_debuginfo_dwarf3
  ! grep -q $reader "$archives/libcoregrind-$platform.a" || set -- "$@" -Wl,--wrap=$reader -DCAN_SKIP_LINES
  arch=$(field arch)
  compile counter/counter counter/counter.c "$@" -O2 -fno-strict-aliasing -fno-builtin -fno-stack-protector -fno-pie \
    "-DVGA_$arch" -DVGO_linux "-DVGP_${arch}_linux" "-DVGPV_${arch}_linux_vanilla" "-DVERSION_OF_VALGRIND=\"$(field Version)\"" \
    -idirafter "${headers:?}/valgrind" -L "$archives" -s -static -nodefaultlibs -nostartfiles -u _start \
    "-Wl,-Ttext-segment=$(field valt_load_address)"
)
