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
  # LD_PRELOAD cannot hold a path with a blank or a colon. LD_LIBRARY_PATH can hold one with a blank.
  library=${0%/*}/$1
  case $library in
    *[:\;]*)
      for descriptor in 3 4 5 6 9 8 7; do
        [ -e "/proc/$$/fd/$descriptor" ] || unused=$descriptor
      done
      eval "exec ${unused:=7}<\"\$library\""
      library=/proc/$$/fd/$unused
      ;;
    *\ *)
      export LD_LIBRARY_PATH="${0%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
      library=$1
      ;;
  esac
  case :${LD_PRELOAD:-}: in
    *":$library:"*) ;;
    *) export LD_PRELOAD="$library${LD_PRELOAD:+:$LD_PRELOAD}" ;;
  esac
}
