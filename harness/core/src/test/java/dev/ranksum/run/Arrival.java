package dev.ranksum.run;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The ways in which a change can arrive. Each project prints a cost of 10, and then of 30. */
enum Arrival {
  SOURCE(
      "build: cc -o app app.c\ncommand: ./app",
      project -> project.write("scenarios/s/app.c", program("10")),
      "scenarios/s/app.c"),
  HEADER_ELSEWHERE(
      "build: cc -include {{ source_dir }}/include/cost.h -o app app.c\ncommand: ./app",
      project -> {
        project.write("scenarios/s/app.c", program("COST"));
        project.write("include/cost.h", "#define COST 10\n");
      },
      "include/cost.h"),
  BUILD_LINE(
      "build: cc -DCOST=10 -o app app.c\ncommand: ./app",
      project -> project.write("scenarios/s/app.c", program("COST")),
      Arrival.SCENARIO),
  SHARED_BUILD(
      "command: '{{ builds.app }}/app'",
      project -> {
        project.write("app.c", program("COST"));
        project.write(
            "ranksum.yaml", "builds: {app: 'cc -DCOST=10 -o app {{ source_dir }}/app.c'}");
      },
      "ranksum.yaml"),
  ENV("env: {COST: 10}\ncommand: echo cost $COST", project -> {}, Arrival.SCENARIO),
  SETUP(
      "command: echo cost $COST",
      project -> project.write("ranksum.yaml", "defaults: {setup: export COST=10}"),
      "ranksum.yaml"),
  IMAGE(
      "runtime: container\ncontainerfile: ../../image/Containerfile\ncommand: echo cost $COST",
      project ->
          project.write("image/Containerfile", "FROM " + Tools.requireImage() + "\nENV COST=10\n"),
      "image/Containerfile"),
  INPUT(
      "command: cat deck",
      project -> project.write("scenarios/s/deck", "cost 10\n"),
      "scenarios/s/deck"),
  SUBMODULE(
      "inputs: ../../lib/deck\ncommand: cat deck",
      project -> {
        Sandbox library = new Sandbox(project.root.resolveSibling("library"));
        library.write("deck", "cost 10\n");
        library.git("init");
        library.commit();
        project.git(
            "-c", "protocol.file.allow=always", "submodule", "add", library.root.toString(), "lib");
      },
      "lib/deck") {
    @Override
    void change(Sandbox project) throws Exception {
      super.change(project);
      new Sandbox(project.root.resolve("lib")).commit();
    }
  },
  RENAME(
      "inputs: ../../old/deck\ncommand: cat deck",
      project -> project.write("old/deck", "cost 10\n"),
      "old/deck") {
    @Override
    void change(Sandbox project) throws Exception {
      super.change(project);
      project.git("mv", "old", "new");
      project.git("mv", "scenarios/s", "scenarios/moved");
      project.replace("scenarios/moved/s.scenario.yaml", "old/", "new/");
    }
  },
  GENERATED_FILE(
      "command: cat generated",
      project -> project.write("scenarios/s/generated", "cost 10\n"),
      "scenarios/s/generated"),
  LINK(
      "command: cat link",
      project ->
          Files.createSymbolicLink(
              project.root.resolve("scenarios/s/link"), project.write("data/deck", "cost 10\n")),
      "data/deck"),
  INSTALLED_PROGRAM(
      "command: solver",
      project -> {
        Path solver = project.write("../bin/solver", "#!/bin/sh\necho cost 10\n");
        Files.setPosixFilePermissions(solver, PosixFilePermissions.fromString("rwx------"));
        project.write("ranksum.yaml", "defaults: {setup: 'PATH=" + solver.getParent() + ":$PATH'}");
      },
      "../bin/solver");

  private static final String SCENARIO = "scenarios/s/s.scenario.yaml";

  private interface OtherFiles {
    void write(Sandbox project) throws Exception;
  }

  private final String recipe;

  @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
  private final OtherFiles files;

  private final String fileWithTheCost;

  Arrival(String recipe, OtherFiles files, String fileWithTheCost) {
    this.recipe = recipe;
    this.files = files;
    this.fileWithTheCost = fileWithTheCost;
  }

  /** The one number is gated as each kind of metric. */
  void start(Sandbox project) throws Exception {
    project.write(".gitignore", "reports/\ngenerated\n");
    project.git("init", "-b", "main");
    project.write(
        SCENARIO,
        recipe
            + """

        repetitions: 5
        collect:
          - {format: regex, pattern: 'cost (?<value>.+)', measure: timed, unit: s}
          - {format: regex, pattern: 'cost (?<value>.+)', measure: exact, kind: exact}
          - {format: regex, pattern: 'cost (?<value>.+)', measure: result, kind: result}
        """);
    files.write(project);
  }

  void change(Sandbox project) throws Exception {
    project.replace(fileWithTheCost, "10", "30");
  }

  private static String program(String cost) {
    return "#include <stdio.h>\nint main(void) { printf(\"cost %d\\n\", "
        + cost
        + "); return 0; }\n";
  }
}
