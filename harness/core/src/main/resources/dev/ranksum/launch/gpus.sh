# shellcheck shell=sh
# gpus ROOT: prints "ranksum gpu MODEL, DRIVER" for each NVIDIA or AMD GPU that a program here can open.
# ROOT stands before /dev, /proc and /sys, whose last two list the host's GPUs even where a container or a job has none.

can_open() {
  [ -e "$1" ] && (: <>"$1") 2>/dev/null
}

nvidia_gpus() {
  if command -v nvidia-smi >/dev/null 2>&1; then
    listed=$(nvidia-smi --query-gpu=name,driver_version --format=csv,noheader) && echo "$listed"
    return
  fi
  for about in "$1"/proc/driver/nvidia/gpus/*/information; do
    if can_open "$1/dev/nvidia$(sed -n 's/^Device Minor:[[:space:]]*//p' "$about")"; then
      echo "$(sed -n 's/^Model:[[:space:]]*//p' "$about"), $(cat "$1/sys/module/nvidia/version")"
    fi
  done
}

amd_gpus() {
  can_open "$1/dev/kfd" || return
  for about in "$1"/sys/class/kfd/kfd/topology/nodes/*/properties; do
    node=renderD$(sed -n 's/^drm_render_minor //p' "$about")
    # A CPU is a node too, and has no such device.
    can_open "$1/dev/dri/$node" || continue
    model=$(cat "$1/sys/class/drm/$node/device/product_name")
    if [ -z "$model" ]; then
      target=$(sed -n 's/^gfx_target_version //p' "$about")
      model=$(printf 'gfx%d%x%x' $((${target:-0} / 10000)) $((${target:-0} / 100 % 100)) $((${target:-0} % 100)))
    fi
    # The driver that comes with the kernel has no version of its own.
    echo "$model, amdgpu $(cat "$1/sys/module/amdgpu/version" || uname -r)"
  done
}

nvidia_ids() {
  nvidia-smi -L || cat "$1"/proc/driver/nvidia/gpus/*/information
}

amd_ids() {
  sed -n 's/^unique_id //p' "$1"/sys/class/kfd/kfd/topology/nodes/*/properties | while read -r id; do
    printf 'GPU-%016x\n' "$id"
  done
}

# selects LIST COUNT IDS ROOT: whether a list such as CUDA_VISIBLE_DEVICES leaves one of COUNT GPUs.
# The first entry decides, since a runtime reads no further than an entry that is wrong.
selects() {
  first=${1%%,*}
  case $first in
    GPU-?* | MIG-?*) case $("$3" "$4") in *"$first"*) true ;; *) false ;; esac ;;
    *) [ "$first" -ge 0 ] && [ "$first" -lt "$2" ] ;;
  esac
}

count_lines() {
  echo "$1" | sed -n '$='
}

gpus() {
  {
    found=$(nvidia_gpus "$1")
    if selects "${CUDA_VISIBLE_DEVICES-0}" "$(count_lines "$found")" nvidia_ids "$1"; then
      echo "$found"
    fi
    # HIP chooses among those that ROCR leaves, and obeys CUDA's variable where its own is not set.
    found=$(amd_gpus "$1")
    all=$(count_lines "$found")
    left=$all
    [ -z "${ROCR_VISIBLE_DEVICES:-}" ] || left=$(echo "$ROCR_VISIBLE_DEVICES" | sed 's/,/\n/g' | sed -n '$=')
    if selects "${ROCR_VISIBLE_DEVICES-0}" "$all" amd_ids "$1" &&
      selects "${HIP_VISIBLE_DEVICES:-${CUDA_VISIBLE_DEVICES-0}}" "$((left < all ? left : all))" amd_ids "$1"; then
      echo "$found"
    fi
  } 2>/dev/null | sed -n 's/^./ranksum gpu &/p'
}
