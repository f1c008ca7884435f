package dev.ranksum.files;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A preloaded library gives Ranksum the answers of a file system that the tests cannot mount. */
class FileSystemsIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder.toRealPath());
    project.printing("s", "exact", "calls = 1\n");
    project.write("faults.c", Resource.text(FileSystemsIT.class, "faults.c"));
    project.shell(Tools.require("gcc") + " -shared -fPIC -o faults.so faults.c -ldl");
  }

  private Sandbox.Result ranksum(String fault, String value, String command) throws Exception {
    ProcessBuilder process = project.process(List.of(), command);
    process.environment().put("LD_PRELOAD", project.root.resolve("faults.so").toString());
    process.environment().put(fault, value);
    return Sandbox.finish(process);
  }

  @Test
  void aFileSystemWithoutLocksWillDo() throws Exception {
    ranksum("NO_LOCKS", "1", "run").expect(OK, "1 new");
    ranksum("NO_LOCKS", "1", "approve").expect(OK);
    assertThat(project.baselines()).isNotEmpty();
  }

  @Test
  void aFullDiskIsNamed() throws Exception {
    ranksum("NO_ROOM_IN", "/results.json", "run")
        .expect(
            FAILED,
            "cannot use " + project.root.resolve("reports/runs"),
            "No space left on device");
  }
}
