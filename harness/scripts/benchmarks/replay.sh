# shellcheck shell=bash
# What Ranksum adds to a replay: checking and converting the trace, and reading the log.

mkdir scenarios
awk 'BEGIN {
  for (rank = 0; rank < 16; rank++) {
    file = "scenarios/rank" rank ".txt"
    print file >"index"
    print rank, "init" >file
    for (i = 0; i < 12500; i++) {
      print rank, "compute 1e6\n" rank, "irecv", (rank + 15) % 16, "0 512 0\n" rank, "isend", (rank + 1) % 16, "0 512 0" >file
      print rank, "waitall\n" rank, "allreduce 8 0 0" >file
    }
    print rank, "finalize" >file
    close(file)
  }
}'
cat >platform.xml <<'XML'
<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="cluster" prefix="node-" suffix="" radical="0-15" speed="10Gf" bw="100Gbps" lat="1us"/>
</platform>
XML
printf 'replay: ../index\nplatform: ../platform.xml\n' >scenarios/ring.scenario.yaml

race "smpirun -np 16 -platform platform.xml --log=smpi_replay.thresh:verbose --log=no_loc -replay index 2>log" "ranksum run"
ratio "A replay of a million actions, against smpirun" 1 0 1.15
