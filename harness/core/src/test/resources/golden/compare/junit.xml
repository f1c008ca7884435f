<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="ranksum" time="0" tests="1" failures="1" errors="0" skipped="0">
  <testcase name="compare" classname="compare" time="0"><failure message="regressed: MPI_Send calls 20 -&gt; 22 (+10 %), on both ranks (each 10 -&gt; 10.5); it varies between repetitions, from 20 to 22; and 1 more" type="regressed">regressed: MPI_Send calls 20 -&gt; 22 (+10 %), on both ranks (each 10 -&gt; 10.5); it varies between repetitions, from 20 to 22
regressed: slower time 2.02 s -&gt; 2.99 s (+48 % [34, 63]), on rank 1 of 2; 84 % of the time lost
inconclusive: noisy time 1.08 s -&gt; 1.17 s (+8.3 % [-38, 96]); a slowdown is suspected; the smallest change that this run could see is 77 %; run --against a revision, or teach the baseline its drift with approve --add-samples
inconclusive: suspect time 1.08 s -&gt; 1.16 s (+7.8 % [-21, 49]); a slowdown is suspected; the smallest change that this run could see is 37 %; run --against a revision, or teach the baseline its drift with approve --add-samples
inconclusive: stalling time 1 s -&gt; 1.01 s (+0.9 % [-60, 153]); some launches are much slower than any before; the smallest change that this run could see is 150 %; run --against a revision, or teach the baseline its drift with approve --add-samples
improved: faster time 1.01 s -&gt; 500 ms (-50 % [-55, -45]), on both ranks</failure><system-out>regressed: MPI_Send calls 20 -&gt; 22 (+10 %), on both ranks (each 10 -&gt; 10.5); it varies between repetitions, from 20 to 22; and 1 more
</system-out></testcase>
</testsuite>