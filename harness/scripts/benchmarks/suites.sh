# shellcheck shell=bash
# What gating a CTest suite adds to running it. Sourced by the benchmark script.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1

# suite FOLDER TESTS KEEP: a project with so many tests of one short MPI program.
suite() {
  mkdir -p "$1/scenarios"
  cat >"$1/sum.c" <<'C'
#include <mpi.h>
int main(int count, char **words) {
  int one = 1, sum;
  MPI_Init(&count, &words);
  for (int i = 0; i < 100; i++) MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  return MPI_Finalize();
}
C
  cat >"$1/CMakeLists.txt" <<CMAKE
cmake_minimum_required(VERSION 3.14)
project(sum C)
find_package(MPI REQUIRED)
add_executable(sum sum.c)
target_link_libraries(sum MPI::MPI_C)
enable_testing()
foreach(number RANGE 1 $2)
  add_test(NAME sum_\${number} COMMAND \${MPIEXEC_EXECUTABLE} -n 2 \$<TARGET_FILE:sum>)
endforeach()
CMAKE
  printf 'builds: {app: {build: "cmake {{ source_dir }} && cmake --build .", keep: %s}}\n' "$3" >"$1/ranksum.yaml"
  printf '%s\n' 'ctest: app' 'collect: probe' >"$1/scenarios/suite.scenario.yaml"
}

suite short 30 true
cmake -S short -B plain >/dev/null && cmake --build plain >/dev/null
ranksum -C short run >/dev/null && ranksum -C short approve >/dev/null && ranksum -C short run >/dev/null
race "ranksum -C short run" "ctest --test-dir plain"
ratio "An unchanged suite of 30 short MPI tests with the probe, against ctest" 0 1 1.5

suite many 5000 false
race "ranksum -C many list" "rm -rf built && cmake -S many -B built && cmake --build built"
row "What listing 5,000 tests adds to their build, against 2 s" "${seconds[0]:?} - ${seconds[1]}" 2 s 1
