# shellcheck shell=bash
# What a case pays for its work folder, and what a kept build saves. Sourced by the benchmark script.

mkdir -p many/scenarios/echo/data
for folder in {1..150}; do
  mkdir "many/scenarios/echo/data/$folder"
  for file in {1..100}; do
    echo "$folder $file" >"many/scenarios/echo/data/$folder/$file.txt"
  done
done
printf '%s\n' 'command: echo done' 'repetitions: 5' >many/scenarios/echo/echo.scenario.yaml
cp -a many once
sed -i 's/repetitions: 5/repetitions: 1/' once/scenarios/echo/echo.scenario.yaml
# Ranksum removes its copy too.
race "ranksum -C many run" "cp -a many/scenarios/echo copy && rm -r copy" "ranksum -C once run 2>&1"
ratio "Five launches with 15,000 inputs, against one \`cp -a\` and its removal" 0 1 3
ratio "The same, against one launch" 0 2 1.5

# kept_build WHAT FOLDER COMMAND SOURCE: times a first run, one with no change, and one after an edit of SOURCE.
kept_build() {
  mkdir -p "$2/scenarios"
  printf 'builds:\n  app:\n    keep: true\n    build: %s\n' "$3" >"$2/ranksum.yaml"
  printf '%s\n' 'command: "{{ builds.app }}/app"' 'repetitions: 1' >"$2/scenarios/app.scenario.yaml"
  race "rm -rf $2/reports/builds && ranksum -C $2 run" "ranksum -C $2 run" \
    "echo \"int edit\$round;\" >>$2/$4 && ranksum -C $2 run"
  ratio "A run with $1 and no change, against the first" 1 0 0.25
  ratio "The same with one file edited" 2 0 0.4
}

mkdir cmake make
for unit in {1..24}; do
  printf '#include <map>\n#include <sstream>\nint f%s() { std::map<int, std::ostringstream> m; m[1] << 1; return m.size(); }\n' \
    "$unit" >"cmake/unit$unit.cc"
done
echo 'int main() {}' >cmake/main.cc
printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(app CXX)' \
  "add_executable(app main.cc $(echo unit{1..24}.cc))" >cmake/CMakeLists.txt
kept_build "a kept CMake build of 25 C++ files" cmake \
  'cmake {{ source_dir }} -DCMAKE_BUILD_TYPE=Release && cmake --build .' unit1.cc

# Each file has 40 stencils in about 300 lines.
for unit in {1..40}; do
  {
    printf '#include <%s.h>\n' math stdio stdlib string
    for kernel in {1..40}; do
      cat <<KERNEL
void sweep_${unit}_$kernel(int n, double *restrict a, const double *restrict b) {
  for (int j = 1; j < n - 1; j++)
    for (int i = 1; i < n - 1; i++) {
      int at = j * n + i;
      a[at] = (b[at - 1] + b[at + 1] + b[at - n] + b[at + n]) / $kernel.5 + sqrt(fabs(b[at]));
    }
}
KERNEL
    done
  } >"make/unit$unit.c"
done
echo 'int main(void) {}' >make/main.c
# shellcheck disable=SC2016 # For make.
printf 'CFLAGS = -O2 -g\napp: main.o %s\n\t$(CC) -o $@ $^ -lm\n' "$(echo unit{1..40}.o)" >make/Makefile
kept_build "a kept Make build of 41 C files" make 'make -f {{ source_dir }}/Makefile VPATH={{ source_dir }}' unit1.c
