# shellcheck shell=bash
# Writes which of some words the listed files have. Arguments: the home of the kept folder, and how grep treats binary files.
cd "$1/notes" || exit
tr '\0' '\n' <words >patterns
LC_ALL=C xargs -0r grep -ohwFs -d skip -D skip "--binary-files=$2" -f patterns -- <files | sort -u >named
