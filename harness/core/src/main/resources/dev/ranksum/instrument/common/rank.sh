# shellcheck shell=sh
# What the wrappers of all instruments share. Their arguments are a rank's command.

# A launcher also finds a program in the working directory.
if ! command -v "$1" >/dev/null && [ -f "$1" ]; then
  program=./$1
  shift
  set -- "$program" "$@"
fi

# preload NAME: has every program from here on load a library that lies beside the wrapper.
preload() {
  # A path outlasts a wrapper that sets LD_LIBRARY_PATH. LD_PRELOAD cannot hold one with a blank or a colon.
  library=${0%/*}/$1
  case $library in
    *[\ :]*)
      exec 7<"$library"
      library=/proc/$$/fd/7
      ;;
  esac
  export LD_PRELOAD="$library${LD_PRELOAD:+:$LD_PRELOAD}"
}
