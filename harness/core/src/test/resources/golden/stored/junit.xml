<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="ranksum" time="0" tests="21" failures="8" errors="3" skipped="3">
  <testcase name="absent" classname="absent" time="0"><skipped message="skipped: needs no-such-program, not found on the PATH">needs no-such-program, not found on the PATH</skipped><system-out>skipped: needs no-such-program, not found on the PATH
</system-out></testcase>
  <testcase name="brief" classname="brief" time="0"><skipped message="inconclusive: solve time 1 s -&gt; 1.5 s (+50 %); no change can be seen with fewer than 3 repetitions on each side">inconclusive: solve time 1 s -&gt; 1.5 s (+50 %); no change can be seen with fewer than 3 repetitions on each side</skipped><system-out>inconclusive: solve time 1 s -&gt; 1.5 s (+50 %); no change can be seen with fewer than 3 repetitions on each side
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,time,1.500,s</system-out></testcase>
  <testcase name="chattier" classname="chattier" time="0"><failure message="regressed: MPI_Allreduce calls 20 -&gt; 40 (+100 %), on both ranks (each 10 -&gt; 20); and 1 more" type="regressed">regressed: MPI_Allreduce calls 20 -&gt; 40 (+100 %), on both ranks (each 10 -&gt; 20)
regressed: MPI_Send [peer=1] bytes 800 B -&gt; 1.6 kB (+100 %), on rank 0 of 2
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/chattier/profile.csv
Run again: ranksum run --filter chattier --testbed golden</failure><system-out>regressed: MPI_Allreduce calls 20 -&gt; 40 (+100 %), on both ranks (each 10 -&gt; 20); and 1 more
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
MPI_Allreduce,,0,calls,20,
MPI_Allreduce,,1,calls,20,
MPI_Send,peer=1,0,bytes,1600,
MPI_Send,peer=0,1,bytes,800,
MPI_Barrier,,0,calls,1,
MPI_Barrier,,1,calls,1,</system-out></testcase>
  <testcase name="coarse" classname="coarse" time="0"><skipped message="inconclusive: solve time 200 ms -&gt; 300 ms (+50 %); the stored baseline suggested +50 %, and this is an interleaved run beside HASH; the difference is one step of the last printed digit; print more digits, or run a larger problem">inconclusive: solve time 200 ms -&gt; 300 ms (+50 %); the stored baseline suggested +50 %, and this is an interleaved run beside HASH; the difference is one step of the last printed digit; print more digits, or run a larger problem</skipped><system-out>inconclusive: solve time 200 ms -&gt; 300 ms (+50 %); the stored baseline suggested +50 %, and this is an interleaved run beside HASH; the difference is one step of the last printed digit; print more digits, or run a larger problem
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,time,0.3,s</system-out></testcase>
  <testcase name="crash" classname="crash" time="0"><error message="failed: repetition 1 failed with exit code 7: error: &lt;no&gt; input &amp; no *luck*" type="failed">repetition 1 failed with exit code 7: error: &lt;no&gt; input &amp; no *luck*
Run again: ranksum run --filter crash --testbed golden</error><system-out>failed: repetition 1 failed with exit code 7: error: &lt;no&gt; input &amp; no *luck*
--- the last launch: standard error
error: &lt;no&gt; input &amp; no *luck*</system-out></testcase>
  <testcase name="faster" classname="faster" time="0"><system-out>improved: solve calls 100 -&gt; 50 (-50 %); and 1 more
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,time,0.500,s
solve,,,calls,50,</system-out></testcase>
  <testcase name="fresh" classname="fresh" time="0"><system-out>new: 2 metrics with no baseline yet
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="lost" classname="lost" time="0"><error message="failed: halo calls: it came from 2 ranks, and some no longer give it; and 1 more" type="failed">missing: halo calls: it came from 2 ranks, and some no longer give it
missing: io bytes is in the baseline, but was not measured
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/lost/profile.csv
Run again: ranksum run --filter lost --testbed golden</error><system-out>failed: halo calls: it came from 2 ranks, and some no longer give it; and 1 more
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,0,calls,4,</system-out></testcase>
  <testcase name="redefined" classname="redefined" time="0"><system-out>passed: 3 metrics within tolerance
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="rounded" classname="rounded" time="0"><failure message="changed: solver energy 1.23456 -&gt; 1.23 (-0.37 %); it is now printed in steps of 0.01, too coarse to hold it to its band; print more digits, or approve" type="changed">changed: solver energy 1.23456 -&gt; 1.23 (-0.37 %); it is now printed in steps of 0.01, too coarse to hold it to its band; print more digits, or approve
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/rounded/out.txt
Run again: ranksum run --filter rounded --testbed golden</failure><system-out>changed: solver energy 1.23456 -&gt; 1.23 (-0.37 %); it is now printed in steps of 0.01, too coarse to hold it to its band; print more digits, or approve
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="scaling[ranks=2]" classname="scaling" time="0"><system-out>improved: total time 1 s -&gt; 500 ms (-50 %)
--- the last launch: standard output
region,time
total,0.5000</system-out></testcase>
  <testcase name="scaling[ranks=8]" classname="scaling" time="0"><failure message="regressed: total efficiency 0.625 -&gt; 0.313 (-50 %)" type="regressed">regressed: total efficiency 0.625 -&gt; 0.313 (-50 %)
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/scaling/2.csv
Run again: ranksum run --failed --from results.json --filter 'scaling[ranks=8]' --testbed golden</failure><system-out>regressed: total efficiency 0.625 -&gt; 0.313 (-50 %)
--- the last launch: standard output
region,time
total,0.4000</system-out></testcase>
  <testcase name="sizes" classname="sizes" time="0"><failure message="regressed: pingpong latency at 3 sizes from 64 to 4096, most at 512: 1 us -&gt; 3 us (+200 %); the stored baseline suggested +200 %, and this is an interleaved run beside HASH" type="regressed">regressed: pingpong latency at 3 sizes from 64 to 4096, most at 512: 1 us -&gt; 3 us (+200 %); the stored baseline suggested +200 %, and this is an interleaved run beside HASH
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/sizes/profile.csv
Run again: ranksum run --filter sizes --testbed golden</failure><system-out>regressed: pingpong latency at 3 sizes from 64 to 4096, most at 512: 1 us -&gt; 3 us (+200 %); the stored baseline suggested +200 %, and this is an interleaved run beside HASH
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
pingpong,size=8,,latency,1.000,us
pingpong,size=64,,latency,2.000,us
pingpong,size=4096,,latency,2.000,us
pingpong,size=512,,latency,3.000,us</system-out></testcase>
  <testcase name="slower" classname="slower" time="0"><failure message="regressed: relax time 1 s -&gt; 1.4 s (+40 %), on rank 2 of 3; slower calls; the stored baseline suggested +40 %, and this is an interleaved run beside HASH; and 2 more" type="regressed">regressed: relax time 1 s -&gt; 1.4 s (+40 %), on rank 2 of 3; slower calls; the stored baseline suggested +40 %, and this is an interleaved run beside HASH
regressed: main time_inclusive 1.1 s -&gt; 1.5 s (+36 %), on all 3 ranks; mostly in relax (100 %, on rank 2 of 3); the stored baseline suggested +36 %, and this is an interleaved run beside HASH
regressed: MPI_Barrier time 100 ms -&gt; 500 ms (+400 %), on ranks 0, 1 of 3; this is waiting for rank 2, which is slower in relax; the stored baseline suggested +400 %, and this is an interleaved run beside HASH
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/slower/profile.csv
Run again: ranksum run --filter slower --testbed golden</failure><system-out>regressed: relax time 1 s -&gt; 1.4 s (+40 %), on rank 2 of 3; slower calls; the stored baseline suggested +40 %, and this is an interleaved run beside HASH; and 2 more
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
relax,,0,time,1.000,s
relax,,1,time,1.000,s
relax,,2,time,1.400,s
relax,,0,calls,10,
relax,,1,calls,10,
relax,,2,calls,10,
MPI_Barrier,,0,time,0.500,s
MPI_Barrier,,1,time,0.500,s
MPI_Barrier,,2,time,0.100,s
main,,0,time_inclusive,1.500,s
main,,1,time_inclusive,1.500,s
main,,2,time_inclusive,1.500,s</system-out></testcase>
  <testcase name="split[ranks=1]" classname="split" time="0"><system-out>passed: 3 metrics within tolerance
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="split[ranks=2]" classname="split" time="0"><failure message="changed: solver sum: it depends on the number of ranks: 4.26 here, 4.25 in split[ranks=1]" type="changed">changed: solver sum: it depends on the number of ranks: 4.26 here, 4.25 in split[ranks=1]
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/split/2.txt
Run again: ranksum run --failed --from results.json --filter 'split[ranks=2]' --testbed golden</failure><system-out>changed: solver sum: it depends on the number of ranks: 4.26 here, 4.25 in split[ranks=1]
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="steady" classname="steady" time="0"><system-out>passed: 3 metrics within tolerance
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,0,calls,4,
halo,,1,calls,4,</system-out></testcase>
  <testcase name="ungated" classname="ungated" time="0"><system-out>passed: 1 metric within tolerance
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,time,1.000,s</system-out></testcase>
  <testcase name="units" classname="units" time="0"><failure message="changed: solve energy: its unit was &quot;J&quot; and is now &quot;eV&quot;" type="changed">changed: solve energy: its unit was "J" and is now "eV"
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/units/profile.csv
Run again: ranksum run --filter units --testbed golden</failure><system-out>changed: solve energy: its unit was "J" and is now "eV"
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
solve,,,energy,1.000,eV</system-out></testcase>
  <testcase name="wrong" classname="wrong" time="0"><failure message="changed: solver energy -10383.25 -&gt; -10694.75 (+3 %); and 1 more" type="changed">changed: solver energy -10383.25 -&gt; -10694.75 (+3 %)
changed: solver mass 1 -&gt; 1.000001 (+0.0001 %); that is one step of the last printed digit, and too large a step for rounding within its band
since its baseline (no commit after HASH, and uncommitted changes): changed input scenarios/wrong/out.txt
Run again: ranksum run --filter wrong --testbed golden</failure><system-out>changed: solver energy -10383.25 -&gt; -10694.75 (+3 %); and 1 more
--- the last launch: standard output
region,labels,rank,measure,value,unit
total,,,time,2.000,s
halo,,,calls,1,</system-out></testcase>
  <testcase name="baselines" classname="ranksum" time="0"><error message="no case belongs to baselines/portable/retired.json, baselines/testbeds/golden/retired.json. Bring the case back, or if it is gone on purpose, approve with --prune." type="problem">no case belongs to baselines/portable/retired.json, baselines/testbeds/golden/retired.json. Bring the case back, or if it is gone on purpose, approve with --prune.</error></testcase>
</testsuite>