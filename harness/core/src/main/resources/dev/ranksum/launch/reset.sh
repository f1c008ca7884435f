# shellcheck shell=sh
# Puts a work folder back as it was when this first ran. Arguments: the folder, and the absolute path for its copy.
if [ ! -d "$2" ]; then
  cp -a "$1" "$2"
  exit
fi
if [ -L "$1" ] || [ ! -d "$1" ]; then
  rm -f "$1" && mkdir "$1" || exit
fi

# Folders stay, since another NFS client that still knows a removed one gets a stale handle when a rank enters it.
# Every file is replaced, since this client's cache may not show yet that a rank on another node changed it.
cd "$1" && find . ! -type d -exec rm -f {} + || exit
find . -depth -type d -exec sh -c '
  for folder; do
    if [ -L "$0/$folder" ] || [ ! -d "$0/$folder" ]; then
      rm -rf "$folder" || exit
    fi
  done' "$2" {} + && cp -a "$2/." .
