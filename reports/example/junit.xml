<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="ranksum" time="36.047" tests="7" failures="7" errors="0" skipped="0">
  <testcase name="heat-work[ranks=2]" classname="heat-work" time="12.616"><failure message="regressed: application instructions +4 %; 98 % of it in relax (heat.c:78), on both ranks" type="regressed">regressed: application instructions +4 %; 98 % of it in relax (heat.c:78), on both ranks
since its baseline (5 commits, d0386d5e2ac9..4227ed7a940b): changed input scenarios/heat/heat.c</failure><system-out>regressed: application instructions +4 %; 98 % of it in relax (heat.c:78), on both ranks
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00
--- the last launch: standard error
--4263-- warning: L3 cache found, using its data for the LL simulation.
--4263-- warning: specified LL cache: line_size 64  assoc 1  total_size 335,544,320
--4263-- warning: simulated LL cache: line_size 64  assoc 1  total_size 268,435,456
--4265-- warning: L3 cache found, using its data for the LL simulation.
--4265-- warning: specified LL cache: line_size 64  assoc 1  total_size 335,544,320
--4265-- warning: simulated LL cache: line_size 64  assoc 1  total_size 268,435,456</system-out></testcase>
  <testcase name="heat-simulated[ranks=16]" classname="heat-simulated" time="0.566"><failure message="regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4); and 2 more" type="regressed">regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 128 B -&gt; 512 B (+300 %), on all 16 ranks (each 8 B -&gt; 32 B)
regressed: total time 48.5 us -&gt; 96.8 us (+100 %); mostly in allreduce (100 %, on all 16 ranks)
since its baseline (5 commits, d0386d5e2ac9..4227ed7a940b): changed input scenarios/heat/heat.c</failure><system-out>regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4); and 2 more
--- the last launch: standard output
finished after 4 steps
residual = 4.416308886354e+01
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat-simulated[ranks=128]" classname="heat-simulated" time="0.924"><failure message="regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4); and 3 more" type="regressed">regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 1.02 kB -&gt; 4.1 kB (+300 %), on all 128 ranks (each 8 B -&gt; 32 B)
regressed: total efficiency 0.676 -&gt; 0.62 (-8.4 %); mostly in allreduce (100 %, on all 128 ranks)
regressed: total time 71.6 us -&gt; 156 us (+118 %); mostly in allreduce (100 %, on all 128 ranks)
since its baseline (5 commits, d0386d5e2ac9..4227ed7a940b): changed input scenarios/heat/heat.c</failure><system-out>regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4); and 3 more
--- the last launch: standard output
finished after 4 steps
residual = 1.288932285090e+02
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat-simulated[ranks=1024]" classname="heat-simulated" time="7.437"><failure message="regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4); and 2 more" type="regressed">regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 8.19 kB -&gt; 32.8 kB (+300 %), on all 1,024 ranks (each 8 B -&gt; 32 B)
regressed: total time 124 us -&gt; 245 us (+97 %); mostly in allreduce (100 %, on all 1,024 ranks)
improved: total efficiency 0.39 -&gt; 0.395 (+1.3 %)
since its baseline (5 commits, d0386d5e2ac9..4227ed7a940b): changed input scenarios/heat/heat.c</failure><system-out>regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4); and 2 more
--- the last launch: standard output
finished after 4 steps
residual = 3.659482912318e+02
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat[cells=128,ranks=1]" classname="heat" time="4.996"><failure message="regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %), from more calls at heat.c:89 in sum_over_ranks; and 1 more" type="regressed">regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %), from more calls at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce bytes 80 B -&gt; 1.6 kB (+1900 %), from more bytes at heat.c:89 in sum_over_ranks
inconclusive: outside MPI time 4.22 ms -&gt; 5.47 ms (+30 % [-25, 144]); a slowdown is suspected; the smallest change that this run could see is 80 %; run --against a revision, or teach the baseline its drift with approve --add-samples
inconclusive: application time_inclusive 4.23 ms -&gt; 5.49 ms (+30 % [-25, 144]); a slowdown is suspected; the smallest change that this run could see is 80 %; run --against a revision, or teach the baseline its drift with approve --add-samples
since its baseline (5 commits, d0386d5e2ac9..4227ed7a940b): changed input scenarios/heat/heat.c</failure><system-out>regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %), from more calls at heat.c:89 in sum_over_ranks; and 1 more
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
  <testcase name="heat[cells=128,ranks=2]" classname="heat" time="4.544"><failure message="regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks; and 2 more" type="regressed">regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce bytes 160 B -&gt; 3.2 kB (+1900 %), on both ranks (each 80 B -&gt; 1.6 kB), from more bytes at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce time 48.3 us -&gt; 1.59 ms (+3201 % [565, 14612]), on both ranks; more calls; 56 % of the time lost
inconclusive: outside MPI time 2.54 ms -&gt; 3.77 ms (+48 % [-26, 175]); some launches are much slower than any before; the smallest change that this run could see is 93 %; run --against a revision, or teach the baseline its drift with approve --add-samples
inconclusive: application time_inclusive 3.41 ms -&gt; 4.85 ms (+42 % [-46, 241]); a slowdown is suspected; the smallest change that this run could see is 150 %; run --against a revision, or teach the baseline its drift with approve --add-samples
since its baseline (5 commits, d0386d5e2ac9..4227ed7a940b): changed input scenarios/heat/heat.c</failure><system-out>regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks; and 2 more
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
  <testcase name="heat[cells=128,ranks=4]" classname="heat" time="5.320"><failure message="regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks; and 2 more" type="regressed">regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce bytes 320 B -&gt; 6.4 kB (+1900 %), on all 4 ranks (each 80 B -&gt; 1.6 kB), from more bytes at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce time 598 us -&gt; 4.37 ms (+631 % [237, 1473]), on all 4 ranks; more calls; 87 % of the time lost
inconclusive: outside MPI time 1.36 ms -&gt; 1.93 ms (+41 % [-49, 181]); a slowdown is suspected; the smallest change that this run could see is 134 %; run --against a revision, or teach the baseline its drift with approve --add-samples
inconclusive: application time_inclusive 11.5 ms -&gt; 9.02 ms (-21 % [-68, 125]); the smallest change that this run could see is 163 %; run --against a revision, or teach the baseline its drift with approve --add-samples
since its baseline (5 commits, d0386d5e2ac9..4227ed7a940b): changed input scenarios/heat/heat.c</failure><system-out>regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks; and 2 more
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
</testsuite>