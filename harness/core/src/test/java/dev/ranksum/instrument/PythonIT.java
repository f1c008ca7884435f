package dev.ranksum.instrument;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The instruments see a Python program's own work, and name its lines. */
class PythonIT {
  private static final String WORK = "collect: {format: work, cache: false}\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    Python.require("numpy, mpi4py");
    project = new Sandbox(folder.resolve("with a blank"));
  }

  private Map<String, Double> functionsOf(String region) throws IOException {
    Map<String, Double> counts = new HashMap<>();
    for (JsonNode one : project.metric("s", region, "instructions").findPath("functions")) {
      counts.put(one.get("name").asText(), one.get("value").asDouble());
    }
    return counts;
  }

  @Test
  void aDoubledKernelIsRedAtItsLineAndANewImportIsNot() throws Exception {
    Tools.require("valgrind");
    project.write(
        "solver.py",
        """
        TABLE = sum(i * i for i in range(10))
        def relax(a):
            a[1:-1] = 0.5 * (a[2:] + a[:-2])
            return a
        """);
    project.write(
        "main.py",
        """
        import numpy, solver
        a = numpy.ones(20000)
        for step in range(50):
            solver.relax(a)
        """);
    project.scenario("s", "command: /usr/bin/python3 {{ source_dir }}/main.py\n" + WORK);
    project.runAndApprove();

    project.replace("solver.py", "    return a", "    import decimal, argparse\n    return a");
    project.replace("main.py", "for step in range(50):", "for turn in range(50):  # renamed");
    project.ranksum("run").expect(OK);

    project.replace(
        "solver.py", "    return a", "    a[1:-1] = 0.4 * (a[2:] + a[:-2])\n    return a");
    project.replace("solver.py", "range(10)", "range(40000)");
    assertThat(project.ranksum("run").expect(REGRESSED).output())
        .containsPattern(
            "application instructions \\+(9\\d|10\\d) %; \\d+ % of it in relax \\(solver.py:5\\)")
        .containsPattern("imports instructions .* in <genexpr> \\(solver.py:1\\)");
  }

  @Test
  void neitherHashesNorTheHeapNorTheCollectorMoveACount() throws Exception {
    Tools.require("valgrind");
    project.write(
        "scenarios/s/main.py",
        "import sys\nd = {k: [k, 0.5] for k in {str(i) for i in range(20000)}}\n");
    project.scenario(
        "s",
        "command: /usr/bin/python3 -I -S main.py\ntolerances: {region: application, measure: instructions, band: 0.1%}\n"
            + WORK);
    project.runAndApprove();
    project.replace("scenarios/s/main.py", "import sys", "import json");
    project.ranksum("run").expect(OK);
    assertThat(project.metric("s", "application", "instructions").get("verdict").asText())
        .isEqualTo("passed");
  }

  @Test
  void eachPlaceInAProgramsLifeIsCountedOnce() throws Exception {
    Tools.require("valgrind");
    project.write("scenarios/s/site/sitecustomize.py", "import os\nos.environ['SITE'] = 'ran'\n");
    project.write("scenarios/s/spawns.py", "import subprocess\nsubprocess.run(['/bin/true'])\n");
    project.write(
        "scenarios/s/kernel.c",
        "void in_c(void) { for (volatile int i = 0; i < 900000; i++); }\nvoid entry(void) { in_c(); }\n");
    project.write(
        "scenarios/s/main.py",
        """
        import atexit, ctypes, os, threading, spawns
        assert os.environ["SITE"] == "ran"
        def in_main(): sum(range(50000))
        def in_a_thread(): sum(range(50000))
        def in_a_child(): sum(range(50000))
        def at_exit(): sum(range(50000))
        in_main()
        if os.fork() == 0:
            in_a_child()
            os._exit(0)
        os.wait()
        atexit.register(at_exit)
        threading.Thread(target=in_a_thread).start()
        ctypes.CDLL("./kernel.so").entry()
        """);
    project.scenario(
        "s",
        """
        build: cc -O0 -g -shared -fPIC -o kernel.so kernel.c
        env: {PYTHONPATH: site}
        command: /usr/bin/python3 -X dev main.py
        """
            + WORK);
    project.ranksum("run").expect(OK);
    Map<String, Double> counts = functionsOf("application");
    double once = counts.get("in_main");
    for (String name : new String[] {"in_a_thread", "in_a_child", "at_exit"}) {
      assertThat(counts.get(name)).as(name).isCloseTo(once, withinPercentage(10));
    }
    assertThat(project.metric("s", "application", "instructions").get("current").asDouble())
        .isCloseTo(4 * once + counts.get("in_c"), withinPercentage(5));
    assertThat(counts.get("<module>")).isLessThan(counts.get("in_c") / 2);
  }

  @Test
  void anAddedCallOfMpiIsNamedByItsLineOfPython() throws Exception {
    Tools.require("mpirun.openmpi");
    project.write("scenarios/s/site-packages/helper.py", "def wait(comm):\n    comm.Barrier()\n");
    project.write(
        "scenarios/s/halo.py",
        """
        import helper
        from mpi4py import MPI
        def exchange():
            MPI.COMM_WORLD.Barrier()
        exchange()
        """);
    project.scenario(
        "s",
        """
        ranks: 2
        launcher: mpirun.openmpi
        env: {PYTHONPATH: site-packages}
        mpi: /usr/bin/python3 halo.py
        collect: probe
        repetitions: 1
        """);
    project.runAndApprove();
    project.replace(
        "scenarios/s/halo.py", "Barrier()\n", "Barrier()\n    helper.wait(MPI.COMM_WORLD)\n");
    project.ranksum("run").expect(REGRESSED, "from a new call at halo.py:5 in exchange");
  }
}
