# shellcheck shell=sh
# cpu_name CPUINFO: prints the kind of processor. Linux on Arm gives no name, but each core's maker and part as numbers.
cpu_name() {
  if grep -q '^CPU part' "$1"; then
    parts=$(sed -nE 's/^CPU (implementer|part)[[:space:]]*: (0x[0-9a-f]+).*/\2/p' "$1" | paste -d ' ' - - | LC_ALL=C sort -u | paste -s -d ' ' -)
    echo "$(uname -m) $parts"
  else
    {
      sed -n 's/^model name[[:space:]]*: //p' "$1"
      uname -m
    } | head -n 1
  fi
}
