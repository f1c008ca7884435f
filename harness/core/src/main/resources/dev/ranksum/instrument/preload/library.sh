# shellcheck shell=sh
# Sourced by an instrument's build.sh.

# build_the_library NAME SOURCE FLAGS...: builds the library and its two wrappers.
build_the_library() {
  name=$1 source=$2
  shift 2
  prefix=RANKSUM_$(echo "$name" | tr '[:lower:]' '[:upper:]')_
  # A program may need a later libgcc_s than the system's, which this library must not load before it.
  compile "libranksum-$name.so" "$source" -I. -DINSTRUMENT="\"$name\"" -DPREFIX="\"$prefix\"" \
    -O2 -shared -fPIC -pthread -static-libgcc -Wl,-z,now "$@"
  sed "s/NAME/$name/" preload/start >count
  chmod +x count
  cp -p count explain
}
