package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code init} on projects that have tests for pytest, with the system's Python. */
class PytestSearchIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    Python.require("pytest, mpi4py");
    project = new Sandbox(folder);
  }

  private Sandbox.Result ranksum(String... arguments) throws Exception {
    ProcessBuilder process = project.process(List.of(), arguments);
    process.environment().merge("PATH", "/usr/bin", (path, first) -> first + ":" + path);
    return Sandbox.finish(process);
  }

  private void dropInstruments(String name) throws Exception {
    String file = "scenarios/%1$s/%1$s.scenario.yaml".formatted(name);
    project.write(file, project.read(file).replaceAll("(?m)^collect:.*", "repetitions: 1"));
  }

  @Test
  void aPackageInSrcRunsOnTheRanksOfItsCi() throws Exception {
    Tools.require("mpirun");
    project.write("pyproject.toml", "[tool.pytest.ini_options]\ntestpaths = ['checks']\n");
    project.write(".github/workflows/ci.yml", "      - run: mpiexec -n 2 python -m pytest -v\n");
    project.write("src/ring/__init__.py", "from mpi4py.MPI import COMM_WORLD as world\n");
    project.write(
        "checks/test_ring.py", "import ring\ndef test_size(): assert ring.world.size == 2\n");

    ranksum("init").expect(OK, "found   1 test of pytest", "on 2 ranks, as in .github", "Next:");

    assertThat(project.read("scenarios/suite/suite.scenario.yaml")).contains("collect: [probe");
    dropInstruments("suite");
    ranksum("run").expect(OK, "1 new");
  }

  @Test
  void aBarePackageGetsItsSerialTestsTooAndNoOptionThatPytestLacks() throws Exception {
    Tools.require("mpirun");
    project.write("pkg/__init__.py", "");
    project.write("tests/unit/test_u.py", "def test_u(): import pkg\n");
    ranksum("init").expect(OK, "found   1 test of pytest");

    project.shell("rm -r scenarios");
    project.write(
        "pytest.ini", "[pytest]\ntestpaths = tests/unit tests/mpi\naddopts = -p no:pytest_mpi\n");
    project.write("tests/mpi/test_m.py", "import pytest\n@pytest.mark.mpi\ndef test_m(): pass\n");
    project.write("ci.sh", "mpiexec -n 2 pytest tests/mpi\n");
    ranksum("init").expect(OK, "pytest-mpi is not installed", "in scenarios/pytest/", "Next:");
    dropInstruments("suite");
    dropInstruments("pytest");
    ranksum("run").expect(OK, "2 new");
  }

  @Test
  void aProjectWithBothGetsBothAndPythonFindsWhatTheBuildMakes() throws Exception {
    Tools.require("cmake");
    project.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.16)
        project(p NONE)
        file(WRITE ${CMAKE_BINARY_DIR}/lib/made.py "")
        enable_testing()
        add_test(one true)
        """);
    project.write("python/own/__init__.py", "import made\n");
    project.write("tests/test_own.py", "import pytest, own\ndef test_own(): pass\n");

    ranksum("init").expect(OK, "1 test of CTest", "1 test of pytest", "Next:");

    dropInstruments("suite");
    dropInstruments("pytest");
    ranksum("run").expect(OK, "2 new");
  }

  @Test
  void testsThatCannotBeListedAreRedInAPackageAndLeftOutBesideAProgram() throws Exception {
    project.write("tests/test_a.py", "import pytest, not_installed\n");
    ranksum("init").expect(OK, "To do: install", "not_installed", "After that:");
    ranksum("run").expect(FAILED, "not_installed");

    project.shell("rm -r scenarios ranksum.yaml");
    project.write("app.c", "int main(void) { return 0; }\n");
    ranksum("init").expect(OK, "dropped pytest", "not_installed", "It runs app");
  }
}
