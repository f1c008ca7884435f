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

mkdir -p kept/scenarios/app
for unit in {1..24}; do
  printf '#include <map>\n#include <sstream>\nint f%s() { std::map<int, std::ostringstream> m; m[1] << 1; return m.size(); }\n' \
    "$unit" >"kept/unit$unit.cc"
done
echo 'int main() {}' >kept/main.cc
printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(app CXX)' \
  "add_executable(app main.cc $(echo unit{1..24}.cc))" >kept/CMakeLists.txt
echo 'builds: {app: {build: "cmake {{ source_dir }} -DCMAKE_BUILD_TYPE=Release && cmake --build .", keep: true}}' >kept/ranksum.yaml
printf '%s\n' 'command: "{{ builds.app }}/app"' 'repetitions: 1' >kept/scenarios/app/app.scenario.yaml
race "rm -rf kept/reports/builds && ranksum -C kept run" "ranksum -C kept run" \
  "echo '// edited' >>kept/unit1.cc && ranksum -C kept run"
ratio "A run with a kept CMake build of 25 files and no change, against the first" 1 0 0.25
ratio "The same with one file edited" 2 0 0.3
