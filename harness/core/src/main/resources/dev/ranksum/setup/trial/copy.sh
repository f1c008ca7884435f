# shellcheck shell=sh
# Copies the project $1 into the folder $2. Links are followed, or a build could write through one
# into the original.

cd "$1" || exit
kilobytes=$(du -skL --exclude=.git --exclude=./reports . 2>/dev/null | cut -f 1) || true
if [ "${kilobytes:-0}" -gt 2000000 ]; then
  echo "it has more than 2 GB"
  exit 1
fi
# A link that leads nowhere or a file that cannot be read is left out: the build will say if it matters.
find . -mindepth 1 -maxdepth 1 ! -name .git ! -name reports -exec cp -RLp -t "$2" {} + 2>/dev/null || true
