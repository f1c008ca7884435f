package dev.ranksum.suite;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static dev.ranksum.suite.Suites.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PytestIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    Python.require("pytest, mpi4py");
    project = new Sandbox(folder.resolve("it's here"));
    project.write(".gitignore", "reports/\n");
    project.git("init", "-q");
  }

  private void suite(String keys) throws IOException {
    project.scenario("suite", "setup: PATH=/usr/bin:$PATH\nrepetitions: 1\n" + keys);
  }

  private Map<String, String> verdicts() throws IOException {
    Map<String, String> byFunction = new TreeMap<>();
    Suites.verdicts(project)
        .forEach((id, verdict) -> byFunction.put(id.replaceFirst(".*?::test_", ""), verdict));
    return byFunction;
  }

  @Test
  void eachEndingIsAsPytestSaysAndNothingIsWrittenAmongTheSources() throws Exception {
    project.write(
        "tests/test_a.py",
        """
        import os, pytest
        @pytest.fixture
        def leaky():
            yield
            raise OSError("leak")
        @pytest.mark.parametrize("x", ["a b]::'$(x)*, : -n 2 ", __file__])
        def test_id(x, cache): cache.set("x", x)
        def test_fail(): assert 1 + 1 == 3
        def test_teardown(leaky): pass
        def test_skip(): pytest.skip("no GPU")
        @pytest.mark.xfail(reason="known")
        def test_xfail(): assert False
        @pytest.mark.xfail
        def test_xpass(): pass
        @pytest.mark.xfail(strict=True)
        def test_strict(): pass
        def test_exit(): os._exit(0)
        def test_deselected(): assert False
        """);
    suite("pytest: tests/test_*.py -k 'not deselected' --junitxml=out.xml\n");
    project.commit();
    project.ranksum("run").expect(FAILED, "tests/test_a.py:8: assert (1 + 1) == 3", "no GPU");
    assertThat(verdicts())
        .containsOnly(
            entry("id[a b]::'$(x)*, : -n 2 ]", "new"),
            entry("id[tests/test_a.py]", "new"),
            entry("fail", "failed"),
            entry("teardown", "failed"),
            entry("skip", "skipped"),
            entry("xfail", "skipped"),
            entry("xpass", "new"),
            entry("strict", "failed"),
            entry("exit", "failed"));
    assertThat(project.git("status", "--porcelain", "--ignored").strip()).isEqualTo("!! reports/");
  }

  @Test
  void oneFailingRankFailsATestAndOnePassingRankKeepsItFromBeingSkipped() throws Exception {
    Tools.require("mpirun.openmpi");
    project.write(
        "test_a.py",
        """
        import pytest
        from mpi4py.MPI import COMM_WORLD as world
        def test_fails_while_another_waits():
            assert world.rank == 0
            world.Barrier()
        def test_fails_while_another_skips():
            assert world.rank == 0
            pytest.skip("root")
        def test_skips_on_one():
            if world.rank == 1: pytest.skip("root only")
        """);
    project.write(
        "test_b.py",
        """
        import pytest
        from mpi4py.MPI import COMM_WORLD as world
        if world.size < 2: pytest.skip("needs ranks", allow_module_level=True)
        def test_hidden(): world.Barrier()
        """);
    suite("pytest: .\nranks: 2\nlauncher: mpirun.openmpi\ncollect: probe\n");
    project.ranksum("run").expect(FAILED, "on rank 1, test_a.py:4");
    assertThat(verdicts().values()).containsExactly("failed", "failed", "new", "new");
    assertThat(
            project
                .metric("suite[ranks=2,test=test_b.py::test_hidden]", "MPI_Barrier", "calls")
                .get("current")
                .asInt())
        .isEqualTo(2);
  }

  @Test
  void theTestsOfEachRankAreListedOrElseRunInOneCase() throws Exception {
    Tools.require("mpirun.openmpi");
    project.write(
        "test_a.py",
        """
        import pytest
        from mpi4py.MPI import COMM_WORLD as world
        @pytest.mark.parametrize("root", range(world.size))
        def test_root(root): assert root == 0
        @pytest.mark.parametrize("rank", [world.rank])
        def test_own(rank): world.Barrier()
        if world.rank == 1:
            def test_last(): pass
        """);
    suite("pytest: .\nranks: 2\nlauncher: mpirun.openmpi\n");
    project.ranksum("run").expect(FAILED);
    assertThat(verdicts())
        .containsOnly(
            entry("root[0]]", "new"),
            entry("root[1]]", "failed"),
            entry("own]", "new"),
            entry("last]", "new"));

    project.write(
        "jobs-only",
        "#!/bin/sh\ncase $* in *--collect-only*) exit 1;; esac\nexec mpirun.openmpi \"$@\"\n");
    project.shell("chmod +x jobs-only");
    project.scenario(
        "suite",
        "setup: PATH=/usr/bin:$PATH:\"%s\"\nrepetitions: 1\npytest: . -k root\nranks: 2\nlauncher: jobs-only\n"
            .formatted(project.root));
    project.ranksum("run").expect(FAILED, "only a launch on 2 ranks can list", "test_root[1]: ");
    project.replace("test_a.py", "range(world.size)", "[0]");
    project.ranksum("run").expect(OK, "2 new");
  }

  @Test
  void aLaunchHasTheImportPathOfTheWholeSuiteAndIsNotSkippedForWantOfAnotherFile()
      throws Exception {
    project.write("tests/a/test_a.py", "import os\nos.environ['READY'] = '1'\n");
    project.write("tests/a/earlier.py", "");
    project.write(
        "tests/b/test_b.py",
        "import pytest\npytest.importorskip('earlier')\ndef test_imports(): import later\n");
    project.write("tests/c/later.py", "");
    project.write(
        "tests/c/test_c.py",
        """
        import os, pytest
        if 'READY' not in os.environ: pytest.skip('not ready', allow_module_level=True)
        def test_alone(): pass
        """);
    suite("pytest: tests\n");
    project.ranksum("run").expect(FAILED, "skipped when it is collected alone: not ready");
    assertThat(verdicts()).containsOnly(entry("imports", "new"), entry("alone", "failed"));
  }

  @Test
  void anExitCodeAfterAPassIsGivenWithItsCause() throws Exception {
    project.write(
        "conftest.py",
        "def pytest_sessionfinish(session):\n    if len(session.items) == 1 and session.items[0].name == 'test_hook': session.exitstatus = 4\n");
    project.write(
        "test_a.py",
        "import atexit, os\ndef test_hook(): pass\ndef test_late(): atexit.register(os._exit, 7)\n");
    suite("pytest: .\n");
    project
        .ranksum("run")
        .expect(
            FAILED, "exit code 4", "in conftest.py", "passed, but", "exit code 7", "exit handlers");
  }

  @Test
  void aSkippedModuleKeepsItsBaselinesAndIsNotImportedForAnotherTest() throws Exception {
    project.write(
        "tests/test_a.py",
        "import pytest, sys\n@pytest.mark.quick\ndef test_a(): assert 'test_b' not in sys.modules\n");
    project.write("tests/test_b.py", "import pytest\ndef test_b(): pass\n");
    suite("pytest: tests\n");
    project.runAndApprove();
    project.replace(
        "tests/test_b.py", "import pytest", "import pytest; pytest.importorskip('absent')");
    project.ranksum("run").expect(OK, "could not import 'absent'");
    assertThat(project.verdict(id("tests/test_b.py"))).isEqualTo("skipped");
    project.ranksum("approve", "--prune");
    assertThat(project.baselines().keySet()).anyMatch(name -> name.contains("test_b"));
    project.ranksum("run", "--tag", "quick").expect(OK, "1 case");
  }

  @Test
  void aListingThatFailsSaysHowToGoOn() throws Exception {
    project.write("tests/test_a.py", "import absent\n");
    suite("pytest: tests\n");
    project.ranksum("run").expect(FAILED, "No module named 'absent'", "--ignore=tests/test_a.py");
    suite("pytest: tests --ignore=tests/test_a.py\n");
    project.ranksum("run").expect(FAILED, "pytest finds no test");
    suite("pytest: --with-nothing\n");
    project.ranksum("run").expect(FAILED, "unrecognized arguments: --with-nothing");
  }

  @Test
  void theBaseImportsItsOwnCodeOrTheRunSaysThatItDoesNot() throws Exception {
    project.write("src/pkg/__init__.py", "STEPS = 5\n");
    project.write("tests/test_a.py", "import pkg\ndef test_a(): print('steps', pkg.STEPS)\n");
    String keys =
        "pytest: tests -s\ncollect: {format: regex, pattern: 'steps (?<value>\\d+)', region: solver, measure: steps, kind: exact}\n";
    suite(keys + "env: {PYTHONPATH: \"{{ source_dir }}/src\"}\n");
    project.commit();
    project.replace("src/pkg/__init__.py", "5", "6");
    project.ranksum("run", "--against", "HEAD").expect(REGRESSED, "5 -> 6");

    suite(keys + "env: {PYTHONPATH: \"" + project.root.resolve("src") + "\"}\n");
    project.commit();
    project.replace("src/pkg/__init__.py", "6", "7");
    project.ranksum("run", "--against", "HEAD").expect(FAIL_ON, "both sides ran today's src/pkg");
  }

  @Test
  void theTestAndItsFixturesAreCountedAndPytestIsNot() throws Exception {
    Tools.require("valgrind");
    project.write(
        "test_a.py",
        """
        import pytest
        @pytest.fixture
        def grid(tmp_path):
            sum(range(50000))
            yield
            sum(range(50000))
        def test_a(grid):
            sum(range(50000))
        """);
    suite("pytest: .\ncount_up_to: 1m\ncollect: {format: work, cache: false}\n");
    project.ranksum("run").expect(OK);
    var work = project.metric(id("test_a.py::test_a"), "application", "instructions");
    Map<String, Double> counts = new TreeMap<>();
    work.findPath("functions")
        .forEach(one -> counts.put(one.get("name").asText(), one.get("value").asDouble()));
    assertThat(counts.get("grid") / counts.get("test_a")).isBetween(1.9, 2.1);
    assertThat(work.get("current").asDouble() / counts.get("test_a")).isBetween(2.9, 3.15);
  }

  @Test
  void aTestWithPythonThreadsIsNamedAndNotCounted() throws Exception {
    Tools.require("valgrind");
    project.write(
        "test_a.py",
        """
      import threading

      def test_a():
          thread = threading.Thread(target=sum, args=(range(50000),))
          thread.start()
          thread.join()
      """);
    suite("pytest: .\ncount_up_to: 1m\ncollect: {format: work, cache: false}\n");
    project.ranksum("run").expect(OK, "it starts Python threads");
    assertThat(project.result(id("test_a.py::test_a")).get("metrics").findValuesAsText("measure"))
        .doesNotContain("instructions");
  }

  @Test
  void anErrorIsTriedAgainAndAFailedAssertionIsNot(@TempDir Path marks) throws Exception {
    project.write(
        "test_a.py",
        """
        import os
        def is_first(name):
            mark = "%s/" + name
            return not os.path.exists(mark) and not os.mkdir(mark)
        def test_wrong(): assert not is_first("wrong")
        def test_lost():
            if is_first("lost"): raise ConnectionError()
        """
            .formatted(marks));
    project.scenario(
        "suite",
        "setup: PATH=/usr/bin:$PATH; trap 'echo bye' EXIT\npytest: test_a.py\nretries: 1\n");
    project.ranksum("run").expect(FAILED);
    assertThat(verdicts()).containsOnly(entry("wrong", "failed"), entry("lost", "new"));
  }
}
