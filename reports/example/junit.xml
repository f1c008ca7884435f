<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="ranksum" time="20.312" tests="7" failures="7" errors="0" skipped="0">
  <testcase name="heat-work[ranks=2]" classname="heat-work" time="4.160"><failure message="regressed: application instructions +4 %; 98 % of it in relax (heat.c:78), on both ranks" type="regressed">regressed: application instructions +4 %; 98 % of it in relax (heat.c:78), on both ranks
since its baseline (5 commits, aa84079caa41..e7fc2eea22ca): changed input scenarios/heat/heat.c</failure><system-out>regressed: application instructions +4 %; 98 % of it in relax (heat.c:78), on both ranks
--- the build for "format: work": standard output
is counted by valgrind-3.19.0
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
  <testcase name="heat-simulated[ranks=16]" classname="heat-simulated" time="0.289"><failure message="regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4); and 2 more" type="regressed">regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 128 B -&gt; 512 B (+300 %), on all 16 ranks (each 8 B -&gt; 32 B)
regressed: total time 48.5 us -&gt; 96.8 us (+100 %); mostly in allreduce (100 %, on all 16 ranks)
since its baseline (5 commits, aa84079caa41..e7fc2eea22ca): changed input scenarios/heat/heat.c</failure><system-out>regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4); and 2 more
--- the last launch: standard output
finished after 4 steps
residual = 4.416308886354e+01
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat-simulated[ranks=128]" classname="heat-simulated" time="0.402"><failure message="regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4); and 3 more" type="regressed">regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 1.02 kB -&gt; 4.1 kB (+300 %), on all 128 ranks (each 8 B -&gt; 32 B)
regressed: total efficiency 0.676 -&gt; 0.62 (-8.4 %); mostly in allreduce (100 %, on all 128 ranks)
regressed: total time 71.6 us -&gt; 156 us (+118 %); mostly in allreduce (100 %, on all 128 ranks)
since its baseline (5 commits, aa84079caa41..e7fc2eea22ca): changed input scenarios/heat/heat.c</failure><system-out>regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4); and 3 more
--- the last launch: standard output
finished after 4 steps
residual = 1.288932285090e+02
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat-simulated[ranks=1024]" classname="heat-simulated" time="3.269"><failure message="regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4); and 2 more" type="regressed">regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 8.19 kB -&gt; 32.8 kB (+300 %), on all 1,024 ranks (each 8 B -&gt; 32 B)
regressed: total time 124 us -&gt; 245 us (+97 %); mostly in allreduce (100 %, on all 1,024 ranks)
improved: total efficiency 0.39 -&gt; 0.395 (+1.3 %)
since its baseline (5 commits, aa84079caa41..e7fc2eea22ca): changed input scenarios/heat/heat.c</failure><system-out>regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4); and 2 more
--- the last launch: standard output
finished after 4 steps
residual = 3.659482912318e+02
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat[cells=128,ranks=1]" classname="heat" time="3.945"><failure message="regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %), from more calls at heat.c:89 in sum_over_ranks; and 1 more" type="regressed">regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %), from more calls at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce bytes 80 B -&gt; 1.6 kB (+1900 %), from more bytes at heat.c:89 in sum_over_ranks
inconclusive: outside MPI time 2.3 ms -&gt; 2.45 ms (+6.2 % [-6.1, 20]); a slowdown is suspected; the smallest change that this run could see is 13 %; run --against a revision, or teach the baseline its drift with approve --add-samples
inconclusive: application time_inclusive 2.31 ms -&gt; 2.46 ms (+6.5 % [-5.9, 20]); a slowdown is suspected; the smallest change that this run could see is 13 %; run --against a revision, or teach the baseline its drift with approve --add-samples
since its baseline (5 commits, aa84079caa41..e7fc2eea22ca): changed input scenarios/heat/heat.c</failure><system-out>regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %), from more calls at heat.c:89 in sum_over_ranks; and 1 more
--- the build for "format: probe": standard output
is compiled with mpicc
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
  <testcase name="heat[cells=128,ranks=2]" classname="heat" time="3.809"><failure message="regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks; and 1 more" type="regressed">regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce bytes 160 B -&gt; 3.2 kB (+1900 %), on both ranks (each 80 B -&gt; 1.6 kB), from more bytes at heat.c:89 in sum_over_ranks
inconclusive: outside MPI time 1.23 ms -&gt; 2.3 ms (+87 % [-53, 191]); a slowdown is suspected; the smallest change that this run could see is 150 %; run --against a revision, or teach the baseline its drift with approve --add-samples
inconclusive: application time_inclusive 1.42 ms -&gt; 2.51 ms (+77 % [-51, 205]); a slowdown is suspected; the smallest change that this run could see is 150 %; run --against a revision, or teach the baseline its drift with approve --add-samples
since its baseline (5 commits, aa84079caa41..e7fc2eea22ca): changed input scenarios/heat/heat.c</failure><system-out>regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks; and 1 more
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
  <testcase name="heat[cells=128,ranks=4]" classname="heat" time="4.614"><failure message="regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks; and 2 more" type="regressed">regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce bytes 320 B -&gt; 6.4 kB (+1900 %), on all 4 ranks (each 80 B -&gt; 1.6 kB), from more bytes at heat.c:89 in sum_over_ranks
regressed: MPI_Allreduce time 240 us -&gt; 1.38 ms (+476 % [152, 1472]), on all 4 ranks; more calls; 97 % of the time lost
inconclusive: application time_inclusive 3.47 ms -&gt; 3.33 ms (-3.9 % [-42, 129]); some launches are much slower than any before; the smallest change that this run could see is 98 %; run --against a revision, or teach the baseline its drift with approve --add-samples
since its baseline (5 commits, aa84079caa41..e7fc2eea22ca): changed input scenarios/heat/heat.c</failure><system-out>regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200), from more calls at heat.c:89 in sum_over_ranks; and 2 more
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
</testsuite>