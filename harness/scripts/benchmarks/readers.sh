# shellcheck shell=bash
# How fast profiles are read, and that ten times the input takes ten times as long.

# tau FOLDER RANKS: 200 regions a rank, about 24 kB a file.
tau() {
  mkdir "$1"
  awk -v folder="$1" -v ranks="$2" 'BEGIN {
    for (rank = 0; rank < ranks; rank++) {
      file = folder "/profile." rank ".0.0"
      rows = ""
      sum = 1000
      for (region = 1; region < 200; region++) {
        time = int(1000 + rand() * 100000 * region)
        sum += time
        rows = rows sprintf("\"void solver::stage_%03d(double *, int) [{src/stage.cpp} {%d,1}-{%d,1}]  \" %d 0 %d %d 0 GROUP=\"TAU_USER\" \n",
          region, 10 * region, 10 * region + 8, 100 * region, time, time)
      }
      printf "200 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls # <metadata></metadata>\n" >file
      printf "\".TAU application\" 1 199 1000 %.0f 0 GROUP=\"TAU_DEFAULT\" \n%s0 aggregates\n", sum, rows >file
      close(file)
    }
  }'
}

# mpiuse FOLDER STEPS: a ring of 16 ranks, with 1,000 requests a rank and step.
mpiuse() {
  mkdir "$1"
  awk -v folder="$1" -v steps="$2" 'BEGIN {
    for (step = 1; step <= steps; step++) for (rank = 0; rank < 16; rank++) {
      file = folder "/mpiuse_report-rank" rank "-step" step ".dat"
      print "# stic etic dtic step rank otherrank type itype subtype isubtype activation tag size sum" >file
      for (posted = 1; posted >= 0; posted--) for (i = 0; i < 1000; i++) {
        size = posted ? 1024 : -1024
        sum += size
        print ++ticks, ticks, posted ? 0 : 1000, step, rank, (rank + (i % 2 ? 1 : 15)) % 16, i % 2 ? "send" : "recv",
          22, "xv", 9, posted, int(i / 2), size, sum >file
      }
      print "## Number of requests: 1000\n## Maximum request size: 0.0010 (MB)" >file
      print "## Sum of all requests: 0.9766 (MB)\n## Mean of all requests: 0.0010 (MB)" >file
      close(file)
    }
  }'
}

# trace FILE ROUNDS: 16 ranks, with 2 actions a rank and round.
trace() {
  awk -v rounds="$2" 'BEGIN {
    for (rank = 0; rank < 16; rank++) {
      print rank, "init"
      for (i = 0; i < rounds; i++) print rank, "compute 1e6\n" rank, "allreduce 128 0 0"
      print rank, "finalize"
    }
  }' >"$1"
}

tau tau.small 1638
tau tau.large 16384
race "find tau.large -type f -exec cat {} +" "ranksum show tau.large" "ranksum show tau.small"
ratio "TAU, 16,384 ranks x 200 regions ($(du -sm --apparent-size tau.large | cut -f 1) MB), against cat" 1 0 5
ratio "TAU, 10 times the input" 1 2 11

mpiuse mpiuse.small 15
mpiuse mpiuse.large 150
trace trace.small 15000
trace trace.large 150000
race "ranksum show mpiuse.small" "ranksum show mpiuse.large" "ranksum show trace.small" "ranksum show trace.large"
ratio "mpiuse, 4.8 million rows, against a tenth" 1 0 11
ratio "Trace, 4.8 million actions, against a tenth" 3 2 11

test_class profile.format.cube.CubeFiles small.cubex 4096 1000
test_class profile.format.cube.CubeFiles large.cubex 40960 1000
race "ranksum show small.cubex" "ranksum show large.cubex"
ratio "Cube, 40,960 ranks x 1,000 call paths ($(du -sm --apparent-size large.cubex | cut -f 1) MB), against 4,096 ranks" 1 0 11
