# shellcheck shell=sh
# Puts a work folder back as it was when this first ran. Arguments: the folder, and the absolute path for its copy.
work=$1 copy=$2
export LC_ALL=C

# Only on a machine's own disk do the files' states tell all. An NFS client's cache may not show yet that a rank on
# another node changed a file.
states_tell() {
  case $(stat -f -c %T "$work" 2>/dev/null) in
    ext2/ext3 | ext4 | xfs | btrfs | zfs | f2fs | tmpfs | overlayfs | overlay) ;;
    *) return 1 ;;
  esac
  find "$work" -maxdepth 0 -printf '' 2>/dev/null && comm -z /dev/null /dev/null 2>/dev/null
}

# Prints the state and the path of all in the working directory. No program can set back a file's time of change.
states() {
  find . -mindepth 1 -type d -printf 'd%m %p\0' -o -printf 'f%i,%C@ %p\0' | sort -z
}

# Notes the states, and waits until the file system's clock has moved on, so that any later change shows.
note_states() {
  states >"$copy.states" && touch "$copy.tick" || exit
  while [ -z "$(find "$copy.tick" -newer "$copy.states")" ]; do
    touch "$copy.tick" || exit
  done
}

# only COLUMNS KIND: the paths of the files (f) or folders (d) whose state is in only one of the two lists.
only() {
  comm -z "$1" "$copy.states" "$copy.now" | grep -az "^$2" | cut -z -d ' ' -f 2-
}

if [ ! -d "$copy" ]; then
  cp -a "$work" "$copy" && cd "$work" || exit
  if states_tell; then
    note_states
  fi
  exit 0
fi
if [ -L "$work" ] || [ ! -d "$work" ]; then
  rm -f "$work" && mkdir "$work" || exit
fi
cd "$work" || exit

# Folders stay, since another NFS client that still knows a removed one gets a stale handle when a rank enters it.
# shellcheck disable=SC2016 # It is a script.
remove_new_folders='
  for folder; do
    if [ -L "$0/$folder" ] || [ ! -d "$0/$folder" ]; then
      rm -rf "$folder" || exit
    fi
  done'

if [ -f "$copy.states" ] && states_tell; then
  states >"$copy.now" || exit
  [ "$(comm -z -3 "$copy.states" "$copy.now" | wc -c)" -gt 0 ] || exit 0
  only -13 f | xargs -0 -r rm -f && only -13 d | xargs -0 -r sh -c "$remove_new_folders" "$copy" || exit
  if [ "$(only -23 d | wc -c)" -eq 0 ]; then
    [ "$(only -23 f | wc -c)" -gt 0 ] || exit 0
    only -23 f | (cd "$copy" && xargs -0 cp -a --parents -t "$work") || exit
    note_states
    exit 0
  fi
fi

find . ! -type d -exec rm -f {} + && find . -depth -type d -exec sh -c "$remove_new_folders" "$copy" {} + &&
  cp -a "$copy/." . || exit
if states_tell; then
  note_states
else
  rm -f "$copy.states"
fi
