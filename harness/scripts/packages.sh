# shellcheck shell=bash
# Installs the Debian packages that a script needs. Sourced by the other scripts.

# has PROGRAM: whether it is on the PATH. With python:MODULE, whether Debian's Python has that module.
# With package:NAME, whether that Debian package is installed.
has() {
  case $1 in
    python:*) /usr/bin/python3 -c "import ${1#python:}" 2>/dev/null ;;
    package:*) [ "$(dpkg-query --show --showformat '${db:Status-Status}' "${1#package:}" 2>/dev/null)" = installed ] ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

# need PROGRAM=PACKAGE[,PACKAGE...]...: installs the packages of each program that is missing.
need() {
  local wanted names missing=() as_root=()
  for wanted in "$@"; do
    if ! has "${wanted%%=*}"; then
      IFS=, read -r -a names <<<"${wanted#*=}"
      missing+=("${names[@]}")
    fi
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-apt-get}" >/dev/null; then
    echo "Some tools are missing, and cannot be installed from here without apt-get and root." >&2
    echo "Install your system's counterparts of these Debian packages: ${missing[*]}" >&2
    return 1
  fi
  echo "Installing: ${missing[*]}"
  # One unreachable package source must not stop the install from the others.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
