# shellcheck shell=sh
# The functions for each instrument's check.sh and build.sh.

fail() {
  echo "error: $1" >&2
  exit 1
}

# compile OUTPUT SOURCE FLAGS...: compiles and links one file, or takes the result from the user's cache.
# The command is $compiler, which may have several words. $compiler_adds may say what that adds by itself.
compile() {
  output=$1 input=$2
  shift 2
  ${compiler:?} "$@" -E -P "$input" >"$input.i" || return
  key=$({ cat "$input.i"; echo "$compiler" "$@" "${compiler_adds:-}"; uname -m; ldd --version || true; $compiler --version || true; } 2>&1 |
    sha256sum | cut -c 1-24)
  cached=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/ranksum/$key-${output##*/}
  if ! cp "$cached" "$output" 2>/dev/null || ! chmod +x "$output"; then
    $compiler "$@" -o "$output" "$input" -ldl || return
    {
      mkdir -p "${cached%/*}" && cp "$output" "$cached.$$" && mv "$cached.$$" "$cached"
    } 2>/dev/null || true
  fi
}
