# shellcheck shell=bash
# A private Podman service with an MPI image that needs no registry. Sourced by the test script.

engine_image=localhost/ranksum-test
engine_packages=gcc,libc6-dev,openmpi-bin,libopenmpi-dev,mpich,libmpich-dev,libsimgrid-dev,valgrind,strace,ccache,cmake,make

# Prints the path of a Debian root file system with both MPIs, SimGrid, Valgrind, strace, ccache and CMake. It is made once, and then cached.
root_file_system() {
  local cache archive
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/ranksum
  archive=$cache/root-$(cksum <<<"$engine_packages" | cut -d ' ' -f 1).tar
  if [ ! -f "$archive" ]; then
    echo "Making a container image with: $engine_packages" >&2
    mkdir -p "$cache"
    mmdebstrap --quiet --variant=apt --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
      --include="$engine_packages" bookworm "$archive.$$.tar" >&2 || return
    mv "$archive.$$.tar" "$archive"
  fi
  echo "$archive"
}

private_podman() {
  CONTAINERS_CONF=$engine_folder/containers.conf podman --root "$engine_folder/root" \
    --runroot "$engine_folder/run" --tmpdir "$engine_folder/tmp" "$@"
}

# start_engine FOLDER: starts the service, and exports DOCKER_HOST and RANKSUM_TEST_IMAGE.
start_engine() {
  local archive
  engine_folder=$1
  mkdir -p "$engine_folder"
  # Podman's own limits are higher than a nested machine grants, and crun refuses hybrid cgroups.
  cat >"$engine_folder/containers.conf" <<'CONF'
[containers]
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
netns = "none"
[engine]
runtime = "runc"
CONF
  archive=$(root_file_system)
  private_podman import --quiet "$archive" "$engine_image" >/dev/null
  CONTAINERS_CONF=$engine_folder/containers.conf podman --root "$engine_folder/root" \
    --runroot "$engine_folder/run" --tmpdir "$engine_folder/tmp" \
    system service --time=0 "unix://$engine_folder/socket" >"$engine_folder/log" 2>&1 &
  engine_pid=$!
  for _ in {1..100}; do
    if [ -S "$engine_folder/socket" ]; then
      export DOCKER_HOST=unix://$engine_folder/socket RANKSUM_TEST_IMAGE=$engine_image
      return
    fi
    sleep 0.2
  done
  cat "$engine_folder/log" >&2
  return 1
}

stop_engine() {
  [ -n "${engine_pid:-}" ] || return 0
  kill "$engine_pid"
  wait "$engine_pid" || true
  private_podman rm --all --force --time 0 >/dev/null || true
  private_podman rmi --all --force >/dev/null || true
  umount "$engine_folder/root/overlay" 2>/dev/null || true
}
