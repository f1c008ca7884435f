package dev.ranksum.launch.batch;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An allocation of PBS whose second node has a temporary folder of its own, by a mount. */
class NodeTmpdirIT {
  @Test
  void eachLaunchFindsAnEmptyTmpdirOnTheSecondNode(@TempDir Path folder) throws Exception {
    String unshare = Tools.require("unshare").toString();
    assumeTrue(new ProcessBuilder(unshare, "-rm", "true").start().waitFor() == 0);
    Path first = Files.createDirectory(folder.resolve("it's tmp"));
    Path second = Files.createDirectory(folder.resolve("second"));
    Sandbox project = new Sandbox(folder.resolve("project"));
    project
        .write(
            "bin/pbsdsh",
            """
            #!/bin/sh
            shift 3
            exec unshare -rm sh -c 'mount --bind "$SECOND" "$FIRST" && exec "$@"' node "$@"
            """)
        .toFile()
        .setExecutable(true);
    project.scenario(
        "s",
        """
        runtime: pbs
        nodes: 2
        repetitions: 2
        command: |
          touch "$TMPDIR/first"
          pbsdsh -n 1 -- sh -ec 'cd "$TMPDIR"; test -z "$(ls)"; touch litter'
        """);
    ProcessBuilder run = project.process(List.of(), "run");
    run.environment()
        .putAll(
            Map.of(
                "PBS_JOBID", "1",
                "PBS_NODEFILE", project.write("nodes", "a\nb\n").toString(),
                "TMPDIR", first.toString(),
                "FIRST", first.toString(),
                "SECOND", second.toString(),
                "PATH", project.root.resolve("bin") + ":" + System.getenv("PATH")));
    Sandbox.finish(run).expect(OK, "1 new");
    assertThat(Trees.children(second)).isEmpty();
  }
}
