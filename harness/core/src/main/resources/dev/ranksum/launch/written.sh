# shellcheck shell=sh
# Finds the files that a launch has written.

# ranksum_mark NOTES: a file counts as written if it is newer than a mark in that folder, so wait until the file system's clock has moved on.
ranksum_mark() {
  touch "$1/mark"
  while touch "$1/tick" && [ -z "$(find "$1/tick" -newer "$1/mark")" ]; do :; done
}

# ranksum_bring NOTES TARGET SPARED GLOB...: copies the written files from the working folder to TARGET. It does not enter the folder SPARED.
ranksum_bring() (
  mark=$1/mark target=$2 spared=$3
  shift 3
  for glob; do
    find . -path "$spared" -prune -o \( -path "./$glob" -o -path "./$glob/*" \) ! -type d -cnewer "$mark" -exec cp -L --parents -t "$target" {} +
  done
)
