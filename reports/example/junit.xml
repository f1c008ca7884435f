<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="ranksum" time="16.550" tests="6" failures="6" errors="0" skipped="0">
  <testcase name="heat-simulated[ranks=16]" classname="heat-simulated" time="0.719"><failure message="regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4); and 2 more" type="regressed">regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 128 B -&gt; 512 B (+300 %), on all 16 ranks (each 8 B -&gt; 32 B)
regressed: total time 48.5 us -&gt; 96.8 us (+100 %); mostly in allreduce (100 %, on all 16 ranks)</failure><system-out>regressed: allreduce calls 16 -&gt; 64 (+300 %), on all 16 ranks (each 1 -&gt; 4); and 2 more
--- the last launch: standard output
finished after 4 steps
residual = 4.416308886354e+01
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat-simulated[ranks=128]" classname="heat-simulated" time="0.739"><failure message="regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4); and 3 more" type="regressed">regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 1.02 kB -&gt; 4.1 kB (+300 %), on all 128 ranks (each 8 B -&gt; 32 B)
regressed: total efficiency 0.676 -&gt; 0.62 (-8.4 %); mostly in allreduce (100 %, on all 128 ranks)
regressed: total time 71.6 us -&gt; 156 us (+118 %); mostly in allreduce (100 %, on all 128 ranks)</failure><system-out>regressed: allreduce calls 128 -&gt; 512 (+300 %), on all 128 ranks (each 1 -&gt; 4); and 3 more
--- the last launch: standard output
finished after 4 steps
residual = 1.288932285090e+02
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat-simulated[ranks=1024]" classname="heat-simulated" time="4.448"><failure message="regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4); and 2 more" type="regressed">regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4)
regressed: allreduce bytes 8.19 kB -&gt; 32.8 kB (+300 %), on all 1,024 ranks (each 8 B -&gt; 32 B)
regressed: total time 124 us -&gt; 245 us (+97 %); mostly in allreduce (100 %, on all 1,024 ranks)
improved: total efficiency 0.39 -&gt; 0.395 (+1.3 %)</failure><system-out>regressed: allreduce calls 1024 -&gt; 4096 (+300 %), on all 1,024 ranks (each 1 -&gt; 4); and 2 more
--- the last launch: standard output
finished after 4 steps
residual = 3.659482912318e+02
--- the last launch: standard error
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier
[0.000000] [smpi_coll/INFO] Switch to algorithm rdb for collective allreduce
[0.000000] [smpi_coll/INFO] Switch to algorithm ompi_recursivedoubling for collective barrier</system-out></testcase>
  <testcase name="heat[cells=128,ranks=1]" classname="heat" time="3.640"><failure message="regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %); and 1 more" type="regressed">regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %)
regressed: MPI_Allreduce bytes 80 B -&gt; 1.6 kB (+1900 %)
inconclusive: outside MPI time 3.05 ms -&gt; 3.28 ms (+7.5 % [-34, 50]); a slowdown is suspected; the smallest change that this run could see is 52 %; run --against a revision, or teach the baseline its drift with approve --add-samples
inconclusive: application time_inclusive 3.06 ms -&gt; 3.29 ms (+7.7 % [-34, 51]); a slowdown is suspected; the smallest change that this run could see is 52 %; run --against a revision, or teach the baseline its drift with approve --add-samples</failure><system-out>regressed: MPI_Allreduce calls 10 -&gt; 200 (+1900 %); and 1 more
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
  <testcase name="heat[cells=128,ranks=2]" classname="heat" time="3.487"><failure message="regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200); and 1 more" type="regressed">regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200)
regressed: MPI_Allreduce bytes 160 B -&gt; 3.2 kB (+1900 %), on both ranks (each 80 B -&gt; 1.6 kB)
inconclusive: application time_inclusive 2.06 ms -&gt; 2.02 ms (-1.9 % [-61, 145]); the smallest change that this run could see is 150 %; run --against a revision, or teach the baseline its drift with approve --add-samples</failure><system-out>regressed: MPI_Allreduce calls 20 -&gt; 400 (+1900 %), on both ranks (each 10 -&gt; 200); and 1 more
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
  <testcase name="heat[cells=128,ranks=4]" classname="heat" time="4.205"><failure message="regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200); and 2 more" type="regressed">regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200)
regressed: MPI_Allreduce bytes 320 B -&gt; 6.4 kB (+1900 %), on all 4 ranks (each 80 B -&gt; 1.6 kB)
regressed: MPI_Allreduce time 357 us -&gt; 2.63 ms (+637 % [259, 1291]), on all 4 ranks; more calls; 92 % of the time lost
inconclusive: application time_inclusive 3.98 ms -&gt; 5.72 ms (+44 % [-26, 153]); some launches are much slower than any before; the smallest change that this run could see is 85 %; run --against a revision, or teach the baseline its drift with approve --add-samples</failure><system-out>regressed: MPI_Allreduce calls 40 -&gt; 800 (+1900 %), on all 4 ranks (each 10 -&gt; 200); and 2 more
--- the last launch: standard output
finished after 200 steps
residual = 4.333751837964e+00</system-out></testcase>
</testsuite>