package dev.ranksum.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;

/** Debian's Python, which has the real writers of NetCDF, HDF5, VTK and NumPy files. */
public final class Python {
  private Python() {}

  /** Skips the test unless it can import these, such as "numpy, mpi4py". */
  public static void require(String modules) throws Exception {
    run(Path.of("."), "import " + modules);
  }

  /** Runs a script in a folder, and returns what it printed. */
  public static String run(Path folder, String script) throws Exception {
    Tools.need(Files.isExecutable(Path.of("/usr/bin/python3")), "Debian's python3");
    Process python =
        new ProcessBuilder("/usr/bin/python3", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(python.getInputStream().readAllBytes(), UTF_8);
    Tools.need(python.waitFor() == 0 || !output.contains("ModuleNotFoundError"), output);
    assertThat(python.exitValue()).as(output).isZero();
    return output;
  }
}
