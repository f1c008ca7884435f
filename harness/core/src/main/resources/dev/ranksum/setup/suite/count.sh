# shellcheck shell=sh
# Counts the tests of the build in $1, for the configuration $2. It prints a line for each folder that enables
# testing and lies in no other that does: TESTS ENABLED-TESTS TESTS-WITHOUT-A-CONFIGURATION FOLDER

set +e
count() {
  (cd "$folder" && ctest -N "$@" 2>/dev/null) |
    awk '/^ *Test +#[0-9]+:/ { all++; if (!/\(Disabled\)$/) enabled++ } END { print all + 0, enabled + 0 }'
}

cd "$1" || exit
find . \( -name CMakeFiles -o -name _deps \) -prune -o -type d -exec test -f {}/CTestTestfile.cmake \; -print -prune | sort |
  while IFS= read -r folder; do
    plain=$(count)
    echo "$(count -C "$2") ${plain% *} $folder"
  done
exit 0
