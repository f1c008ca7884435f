package dev.ranksum.suite;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Small projects whose tests are shell commands. */
final class Suites {
  static final String BUILD = "builds: {app: \"cmake {{ source_dir }} && cmake --build .\"}\n";

  private Suites() {}

  /** With CMake's lines for the tests, and more keys for the scenario. */
  static Sandbox of(Path folder, String tests, String keys) throws IOException {
    Tools.require("ctest");
    Sandbox project = new Sandbox(folder);
    project.write("ranksum.yaml", BUILD);
    project.write(".gitignore", "reports/\n");
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.22)\nproject(small NONE)\nenable_testing()\n" + tests);
    project.scenario("suite", "ctest: app\n" + keys);
    return project;
  }

  static String shell(String name, String script, String properties) {
    return "add_test(NAME %s COMMAND sh -c [[%s ]])\n".formatted(name, script)
        + (properties.isEmpty()
            ? ""
            : "set_tests_properties(%s PROPERTIES %s)\n".formatted(name, properties));
  }

  static String id(String test) {
    return "suite[test=" + test + "]";
  }

  /** By the tests' names, in the order of the run. */
  static Map<String, String> verdicts(Sandbox project) throws IOException {
    Map<String, String> verdicts = new LinkedHashMap<>();
    project
        .results()
        .get("cases")
        .forEach(
            one ->
                verdicts.put(
                    one.get("id").asText().replaceFirst("^suite\\[test=(.*)]$", "$1"),
                    one.get("verdict").asText()));
    return verdicts;
  }
}
