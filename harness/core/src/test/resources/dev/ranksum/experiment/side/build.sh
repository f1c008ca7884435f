# shellcheck shell=sh
echo "$1" >digit
chmod +x mark
