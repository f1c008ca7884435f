# shellcheck shell=sh
# gpus ROOT: prints "ranksum gpu MODEL, DRIVER" for each NVIDIA or AMD GPU that a program here can open.
# ROOT stands before /dev, /proc and /sys, whose last two list the host's GPUs even where a container or a job has none.

can_open() {
  [ -e "$1" ] && (: <>"$1") 2>/dev/null
}

nvidia_gpus() {
  case ${CUDA_VISIBLE_DEVICES-all} in '' | -1* | NoDevFiles) return ;; esac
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
  case ${ROCR_VISIBLE_DEVICES-all} in '' | -1*) return ;; esac
  case ${HIP_VISIBLE_DEVICES-all} in -1*) return ;; esac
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

gpus() {
  {
    nvidia_gpus "$1"
    amd_gpus "$1"
  } 2>/dev/null | sed 's/^/ranksum gpu /'
}
