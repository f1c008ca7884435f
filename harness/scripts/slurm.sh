# shellcheck shell=bash
# A private Slurm with two nodes on loopback. Sourced by the test script, and by tests that restart a part of it.

slurm_daemon() {
  local name=$1
  shift
  "$@" >>"${RANKSUM_TEST_SLURM:?}/$name.log" 2>&1 </dev/null &
  echo $! >"$RANKSUM_TEST_SLURM/$name.process"
}

start_controller() {
  slurm_daemon controller slurmctld -D
}

# stop_daemon NAME
stop_daemon() {
  local process
  process=$(cat "${RANKSUM_TEST_SLURM:?}/$1.process" 2>/dev/null) || return 0
  kill "$process" 2>/dev/null || return 0
  for _ in {1..100}; do
    grep -qs '^State:.[^Z]*$' "/proc/$process/status" || return 0
    sleep 0.1
  done
  kill -KILL "$process"
}

# start_slurm FOLDER: starts the daemons, and exports SLURM_CONF and RANKSUM_TEST_SLURM.
start_slurm() {
  local folder=$1 host port node
  export RANKSUM_TEST_SLURM=$folder SLURM_CONF=$folder/slurm.conf PATH=$PATH:/usr/sbin
  host=$(hostname -s)
  port=$((20000 + RANDOM % 3000 * 4))
  mkdir -p "$folder/state"
  (umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")
  cat >"$SLURM_CONF" <<CONF
ClusterName=ranksum
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
GresTypes=gpu
MessageTimeout=5
KillWait=2
ReturnToService=2
MailProg=/bin/true
StateSaveLocation=$folder/state
SlurmctldPidFile=$folder/controller.pid
SlurmdSpoolDir=$folder/spool-%n
SlurmdPidFile=$folder/%n.pid
NodeName=n1 NodeHostname=$host NodeAddr=127.0.0.1 Port=$((port + 1)) CPUs=2 Gres=gpu:2
NodeName=n2 NodeHostname=$host NodeAddr=127.0.0.1 Port=$((port + 2)) CPUs=2 Gres=gpu:2
PartitionName=main Nodes=n1,n2 Default=YES MaxTime=INFINITE State=UP
PartitionName=short Nodes=n1,n2 MaxTime=10 State=UP
CONF
  # Slurm takes any device for a GPU.
  ln -s /dev/null "$folder/gpu0"
  ln -s /dev/zero "$folder/gpu1"
  echo "Name=gpu File=$folder/gpu[0-1]" >"$folder/gres.conf"
  slurm_daemon munge munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed"
  for _ in {1..100}; do
    [ -S "$folder/munge.socket" ] || sleep 0.1
  done
  start_controller
  for node in n1 n2; do
    mkdir -p "$folder/spool-$node"
    slurm_daemon "$node" slurmd -D -N "$node"
  done
  for _ in {1..120}; do
    [ "$(sinfo --noheader --partition=main --format=%D%t 2>/dev/null)" != 2idle ] || return 0
    sleep 0.5
  done
  tail "$folder"/*.log >&2
  return 1
}

stop_slurm() {
  local name
  [ -n "${RANKSUM_TEST_SLURM:-}" ] || return 0
  scancel --user="$(id -un)" 2>/dev/null || true
  for name in n1 n2 controller munge; do
    stop_daemon "$name"
  done
}
