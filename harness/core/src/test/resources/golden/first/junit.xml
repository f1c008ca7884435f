<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="ranksum" time="0" tests="20" failures="19" errors="0" skipped="1">
  <testcase name="absent" classname="absent" time="0"><skipped message="skipped: needs no-such-program, not found on the PATH">needs no-such-program, not found on the PATH</skipped><system-out>skipped: needs no-such-program, not found on the PATH
</system-out></testcase>
  <testcase name="brief" classname="brief" time="0"><failure message="new: 2 metrics with no baseline yet" type="new">2 metrics with no baseline yet
Run again: ranksum run --filter brief --testbed golden --fail-on new</failure><system-out>new: 2 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,time,1.000,s</system-out></testcase>
  <testcase name="chattier" classname="chattier" time="0"><failure message="new: 7 metrics with no baseline yet" type="new">7 metrics with no baseline yet
Run again: ranksum run --filter chattier --testbed golden --fail-on new</failure><system-out>new: 7 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
MPI_Allreduce,,0,calls,10,
MPI_Allreduce,,1,calls,10,
MPI_Send,peer=1,0,bytes,800,
MPI_Send,peer=0,1,bytes,800,</system-out></testcase>
  <testcase name="coarse" classname="coarse" time="0"><failure message="new: 2 metrics with no baseline yet" type="new">2 metrics with no baseline yet
Run again: ranksum run --filter coarse --testbed golden --fail-on new</failure><system-out>new: 2 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,time,0.2,s</system-out></testcase>
  <testcase name="crash" classname="crash" time="0"><failure message="new: 2 metrics with no baseline yet" type="new">2 metrics with no baseline yet
Run again: ranksum run --filter crash --testbed golden --fail-on new</failure><system-out>new: 2 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="faster" classname="faster" time="0"><failure message="new: 3 metrics with no baseline yet" type="new">3 metrics with no baseline yet
Run again: ranksum run --filter faster --testbed golden --fail-on new</failure><system-out>new: 3 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,time,1.000,s
solve,,,calls,100,</system-out></testcase>
  <testcase name="lost" classname="lost" time="0"><failure message="new: 4 metrics with no baseline yet" type="new">4 metrics with no baseline yet
Run again: ranksum run --filter lost --testbed golden --fail-on new</failure><system-out>new: 4 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
io,,,bytes,4096,
halo,,0,calls,4,
halo,,1,calls,4,</system-out></testcase>
  <testcase name="redefined" classname="redefined" time="0"><failure message="new: 3 metrics with no baseline yet" type="new">3 metrics with no baseline yet
Run again: ranksum run --filter redefined --testbed golden --fail-on new</failure><system-out>new: 3 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="retired" classname="retired" time="0"><failure message="new: 2 metrics with no baseline yet" type="new">2 metrics with no baseline yet
Run again: ranksum run --filter retired --testbed golden --fail-on new</failure><system-out>new: 2 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="rounded" classname="rounded" time="0"><failure message="new: 3 metrics with no baseline yet" type="new">3 metrics with no baseline yet
Run again: ranksum run --filter rounded --testbed golden --fail-on new</failure><system-out>new: 3 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="scaling[ranks=2]" classname="scaling" time="0"><failure message="new: 1 metric with no baseline yet" type="new">1 metric with no baseline yet
Run again: ranksum run --filter 'scaling[ranks=2]' --testbed golden --fail-on new</failure><system-out>new: 1 metric with no baseline yet
--- the last launch: standard output
region,time
total,1.0000</system-out></testcase>
  <testcase name="scaling[ranks=8]" classname="scaling" time="0"><failure message="new: 2 metrics with no baseline yet" type="new">2 metrics with no baseline yet
Run again: ranksum run --filter 'scaling[ranks=8]' --testbed golden --fail-on new</failure><system-out>new: 2 metrics with no baseline yet
--- the last launch: standard output
region,time
total,0.4000</system-out></testcase>
  <testcase name="sizes" classname="sizes" time="0"><failure message="new: 5 metrics with no baseline yet" type="new">5 metrics with no baseline yet
Run again: ranksum run --filter sizes --testbed golden --fail-on new</failure><system-out>new: 5 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
pingpong,size=8,,latency,1.000,us
pingpong,size=64,,latency,1.000,us
pingpong,size=512,,latency,1.000,us
pingpong,size=4096,,latency,1.000,us</system-out></testcase>
  <testcase name="slower" classname="slower" time="0"><failure message="new: 6 metrics with no baseline yet" type="new">6 metrics with no baseline yet
Run again: ranksum run --filter slower --testbed golden --fail-on new</failure><system-out>new: 6 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
relax,,0,time,1.000,s
relax,,1,time,1.000,s
relax,,2,time,1.000,s
relax,,0,calls,10,
relax,,1,calls,10,
relax,,2,calls,10,
MPI_Barrier,,0,time,0.100,s
MPI_Barrier,,1,time,0.100,s
MPI_Barrier,,2,time,0.100,s
main,,0,time_inclusive,1.100,s
main,,1,time_inclusive,1.100,s
main,,2,time_inclusive,1.100,s</system-out></testcase>
  <testcase name="split[ranks=1]" classname="split" time="0"><failure message="new: 3 metrics with no baseline yet" type="new">3 metrics with no baseline yet
Run again: ranksum run --filter 'split[ranks=1]' --testbed golden --fail-on new</failure><system-out>new: 3 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="split[ranks=2]" classname="split" time="0"><failure message="new: 3 metrics with no baseline yet" type="new">3 metrics with no baseline yet
Run again: ranksum run --filter 'split[ranks=2]' --testbed golden --fail-on new</failure><system-out>new: 3 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="steady" classname="steady" time="0"><failure message="new: 3 metrics with no baseline yet" type="new">3 metrics with no baseline yet
Run again: ranksum run --filter steady --testbed golden --fail-on new</failure><system-out>new: 3 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,0,calls,4,
halo,,1,calls,4,</system-out></testcase>
  <testcase name="ungated" classname="ungated" time="0"><failure message="new: 2 metrics with no baseline yet" type="new">2 metrics with no baseline yet
Run again: ranksum run --filter ungated --testbed golden --fail-on new</failure><system-out>new: 2 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,time,1.000,s</system-out></testcase>
  <testcase name="units" classname="units" time="0"><failure message="new: 2 metrics with no baseline yet" type="new">2 metrics with no baseline yet
Run again: ranksum run --filter units --testbed golden --fail-on new</failure><system-out>new: 2 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,energy,1.000,J</system-out></testcase>
  <testcase name="wrong" classname="wrong" time="0"><failure message="new: 4 metrics with no baseline yet" type="new">4 metrics with no baseline yet
Run again: ranksum run --filter wrong --testbed golden --fail-on new</failure><system-out>new: 4 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
</testsuite>