package dev.ranksum.baseline;

import static dev.ranksum.model.ExitCode.OK;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.testing.Baselines;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A project in git, whose branches approve their changes. */
record Team(Sandbox project) {
  static final String PORTABLE = "baselines/portable/s.json";
  static final String TIMINGS = "baselines/testbeds/t/s.json";

  interface Edit {
    void make() throws Exception;
  }

  static Team in(Path folder) throws Exception {
    Sandbox project = new Sandbox(folder);
    project.write(".gitignore", "reports/\n");
    project.write("ranksum.yaml", "defaults: {warmup: 0}");
    project.git("init", "-b", "main");
    return new Team(project);
  }

  Sandbox.Result run(String... options) {
    return project.ranksum(
        Stream.concat(Stream.of("run", "--testbed", "t"), Stream.of(options))
            .toArray(String[]::new));
  }

  void begin() throws Exception {
    run().expect(OK);
    project.ranksum("approve", "--reason", "first").expect(OK);
    project.commit();
  }

  /**
   * Leaves main for a branch with one commit, which approves its own change with its name as the
   * reason.
   */
  void branch(String name, Edit edit, String... options) throws Exception {
    project.git("checkout", "-b", name, "main");
    edit.make();
    run(options);
    project.ranksum("approve", "--prune", "--reason", name).expect(OK, "Changed");
    project.commit();
  }

  void onMain(Edit edit) throws Exception {
    String branch = project.git("branch", "--show-current").strip();
    project.git("checkout", "main");
    edit.make();
    project.commit();
    project.git("checkout", branch);
  }

  void merge(String name) throws Exception {
    project.git("merge", "--no-gpg-sign", "--no-edit", name);
  }

  /** Merges a branch that must conflict in a baseline. */
  void clash(String name) throws Exception {
    project.shell("! git -c user.name=Test -c user.email=test@example.org merge " + name);
    assertThat(project.git("diff", "--name-only", "--diff-filter=U")).contains("baselines/");
  }

  /** The scenario {@code s}, with a file for each measure, so that only baselines can conflict. */
  void measures(String kind, String... lines) throws IOException {
    project.scenario(
        "s",
        "inputs: out\ncommand: cat out/*\ncollect: [{format: regex, pattern: '(?<measure>\\w+) = (?<value>\\S+)', kind: "
            + kind
            + "}]\n");
    prints(lines);
  }

  void prints(String... lines) throws IOException {
    for (String line : lines) {
      project.write("scenarios/s/out/" + line.substring(0, line.indexOf(' ')), line + "\n");
    }
  }

  Baseline.Part part(String file) throws IOException {
    return Baselines.parse(file, project.read(file)).part();
  }

  /** For each metric in a file, its selector and its reason. */
  Map<String, String> reasons(String file) throws IOException {
    return part(file).metrics().stream()
        .collect(
            toMap(
                line -> line.key().selector(),
                line -> String.valueOf(line.approval().orElseThrow().reason()),
                (one, other) -> one));
  }
}
