# shellcheck shell=bash
# A private Grid Engine with two nodes. Its daemons listen on every address and trust every client, so each node is a
# network namespace whose only link leads to the other. Sourced by the test script.

# Installing the packages would start system daemons and a mail server, so they are only unpacked.
unpack_gridengine() {
  local packages=$1 work package
  [ ! -d "$packages" ] || return 0
  echo "Unpacking: gridengine"
  mkdir -p "${packages%/*}"
  work=$(mktemp -d "$packages.XXXXXX")
  set -- gridengine-master gridengine-exec gridengine-client gridengine-common libjemalloc2
  (cd "$work" && { apt-get download -qq "$@" 2>/dev/null || { apt-get update -qq; apt-get download -qq "$@"; }; }) || return 1
  for package in "$work"/*.deb; do
    dpkg-deb --extract "$package" "$work" && rm "$package" || return 1
  done
  mv "$work" "$packages"
}

# two_nodes FOLDER: makes the namespaces of this process the node n1, and adds n2, where on_n2 runs a command.
two_nodes() {
  printf '127.0.0.1 localhost\n192.0.2.1 n1\n192.0.2.2 n2\n' >"$1/hosts"
  mount --bind "$1/hosts" /etc/hosts
  # UCX looks there for the network's devices, which have the same names on both nodes.
  mount -t sysfs sysfs /sys
  hostname n1
  unshare --net --uts sleep infinity &
  n2=$!
  while [ /proc/$n2/ns/uts -ef /proc/self/ns/uts ]; do sleep 0.05; done
  ip link add wire type veth peer name wire netns $n2
  ip link set lo up && ip address add 192.0.2.1/24 dev wire && ip link set wire up
  on_n2 sh -c 'hostname n2 && ip link set lo up && ip address add 192.0.2.2/24 dev wire && ip link set wire up'
}

on_n2() {
  nsenter --target "$n2" --net --uts "$@"
}

# serve_gridengine FOLDER PACKAGES: the first process of the namespaces. All daemons and jobs end with it.
serve_gridengine() {
  local programs=/usr/lib/gridengine share=/usr/share/gridengine folder node
  cd "$1" || return
  # The path of the spooling library is compiled in.
  mount -t overlay overlay -o "lowerdir=$2/usr:/usr" /usr
  two_nodes "$PWD"
  # shellcheck source=/dev/null
  . ./settings
  PATH=$programs:$PATH
  mkdir -p default/common db qmaster/job_scripts execd bin utilbin lib
  for folder in bin utilbin lib; do
    ln -s $programs "$folder/$($share/util/arch)"
  done
  ln -s $share/util util
  echo n1 >default/common/act_qmaster
  sed "s/sgeadmin/none/; s#/var/spool/gridengine/spooldb#$PWD/db#; s#/var/spool/gridengine#$PWD#; s#/usr/sbin#$PWD/bin#" \
    $share/default-bootstrap >default/common/bootstrap
  sed "s#/var/spool/gridengine#$PWD#; s/^\(min_.id\) .*/\1 0/; s#^mailer .*#mailer /bin/true#
    s/^load_report_time .*/load_report_time 00:00:02/; s/flush_time=00:00:15/flush_time=00:00:01/" \
    $share/default-configuration >configuration
  spoolinit berkeleydb libspoolb "$PWD/db" init
  spooldefaults configuration configuration
  spooldefaults complexes $share/util/resources/centry
  spooldefaults usersets $share/util/resources/usersets
  spooldefaults managers root
  sge_qmaster
  until qconf -sh; do sleep 0.2; done

  qconf -ah n2
  qconf -as n1,n2
  qconf -ssconf | sed 's/^schedule_interval .*/schedule_interval 0:0:1/; s/^job_load_adjustments .*/job_load_adjustments NONE/' >scheduler
  qconf -Msconf scheduler
  { qconf -sc && echo 'exclusive excl BOOL EXCL YES YES 0 1000' && echo 'gpu gpu INT <= YES YES 0 0'; } >complexes
  qconf -Mc complexes
  qconf -Ap $share/util/resources/pe/smp
  sed 's/fill_up/round_robin/' $share/util/resources/pe/mpi >environment
  qconf -Ap environment
  for node in n1 n2; do
    printf '%s\n' "hostname $node" 'complex_values slots=2,exclusive=true,gpu=2' \
      {load_scaling,user_lists,xuser_lists,projects,xprojects,usage_scaling,report_variables}' NONE' >host
    qconf -Ae host
  done
  qconf -sq | sed 's/^qname .*/qname main/; s/^hostlist .*/hostlist n1 n2/; s/^slots .*/slots 2/
    s/^pe_list .*/pe_list mpi smp/; s/^load_thresholds .*/load_thresholds NONE/' >queue
  qconf -Aq queue
  sed -i 's/^qname .*/qname short/; s/^h_rt .*/h_rt 0:10:00/' queue
  qconf -Aq queue
  sge_execd
  on_n2 sge_execd
  while [ -n "$(qselect -qs u 2>/dev/null)" ]; do sleep 0.2; done
  touch ready
  # A shell collects the orphans that come to a namespace's first process.
  wait
}

# start_gridengine FOLDER: starts the daemons, puts the commands on the PATH, and exports RANKSUM_TEST_GRIDENGINE.
start_gridengine() {
  local folder=$1 packages=${XDG_CACHE_HOME:-$HOME/.cache}/ranksum/gridengine program
  if ! command -v apt-get >/dev/null || ! unshare --net --uts --mount --pid --fork true 2>/dev/null; then
    echo "Grid Engine needs apt-get, and root for its namespaces, so its tests are left out."
    RANKSUM_TEST_UNAVAILABLE+=" gridengine"
    return 0
  fi
  unpack_gridengine "$packages" || return 1
  mkdir -p "$folder/commands"
  # Not exported here: MPICH would take every test for a job.
  echo "export SGE_ROOT='$folder' SGE_CELL=default SGE_QMASTER_PORT=6444 SGE_EXECD_PORT=6445" >"$folder/settings"
  # shellcheck disable=SC2016
  unshare --net --uts --mount --pid --fork --kill-child --mount-proc \
    bash -ec '. "$0"; serve_gridengine "$@"' "${BASH_SOURCE[0]}" "$folder" "$packages" >"$folder/start.log" 2>&1 </dev/null &
  echo $! >"$folder/process"
  cat >"$folder/client" <<CLIENT
#!/bin/sh
. '$folder/settings'
set -- "/usr/lib/gridengine/\${0##*/}" "\$@"
[ ! /etc/hosts -ef '$folder/hosts' ] || exec "\$@"
exec nsenter --target $! --net --uts --mount sh -c 'cd "\$0" && exec "\$@"' "\$(pwd -P)" "\$@"
CLIENT
  chmod +x "$folder/client"
  for program in qsub qstat qdel qacct qconf qrsh; do
    ln -s ../client "$folder/commands/$program"
  done
  export RANKSUM_TEST_GRIDENGINE=$folder PATH=$folder/commands:$PATH
  for _ in {1..600}; do
    [ ! -e "$folder/ready" ] || return 0
    kill -0 "$(cat "$folder/process")" 2>/dev/null || break
    sleep 0.2
  done
  tail "$folder/start.log" >&2
  return 1
}

stop_gridengine() {
  [ -z "${RANKSUM_TEST_GRIDENGINE:-}" ] || kill -KILL "$(cat "$RANKSUM_TEST_GRIDENGINE/process")" 2>/dev/null || true
}
