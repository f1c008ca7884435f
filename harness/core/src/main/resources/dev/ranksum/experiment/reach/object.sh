# shellcheck shell=sh
# Prints what the program or library $1 says of its sources: first its symbols, then the bytes of its line table.

export LC_ALL=C

readelf -sW "$1" | awk '
  $4 == "FILE" && NF >= 8 { for (i = 1; i < 8; i++) $i = ""; sub(/^ */, ""); print "ranksum unit " $0 }
  $4 == "FUNC" && $NF == "PMPI_Init" && $(NF - 1) != "UND" { print "ranksum mpi" }
  # Two names at one address are merged functions. Exported aliases of C, and the variants of a constructor, are not.
  $4 == "FUNC" && $3 != 0 && ($5 == "LOCAL" || $8 ~ /^_Z/) && $8 !~ /^_Z.*[CD][0-5][EI]/ {
    sub(/[.@].*/, "", $8)
    if (!($2 in first)) first[$2] = $8
    if (first[$2] != $8) print "ranksum merged " $2 " " first[$2] "\nranksum merged " $2 " " $8
  }'

readelf -SW "$1" | sed -n 's/^ *\[ *[0-9]*\] //p' | while read -r name _ _ offset size _ flags _; do
  case $name in
    .debug_line | .debug_line_str)
      echo "ranksum section $name $((0x$size)) $flags"
      tail -c "+$((0x$offset + 1))" "$1" | head -c "$((0x$size))"
      ;;
  esac
done

command -v readelf > /dev/null && [ -r "$1" ] && echo "ranksum end"
