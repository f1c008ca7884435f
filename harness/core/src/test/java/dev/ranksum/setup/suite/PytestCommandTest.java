package dev.ranksum.setup.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PytestCommandTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      README.md                 | Run pytest.                                         | 0 | tests
      README.md                 | Run `mpirun -np 4 python -m pytest ./tests/` often. | 4 | tests
      .github/workflows/ci.yml  | run: mpiexec -n ${{ matrix.n }} pytest --with-mpi   | 2 | tests --with-mpi
      .gitlab-ci.yml            | - mpiexec -n 3 pytest --cov solver tests/test_a.py  | 3 | tests/test_a.py
      .github/workflows/gpu.yml | run: mpiexec -n 4 pytest                            | 0 | tests
      README.md                 | mpirun is optional. pip install pytest-mpi          | 0 | tests
      tests/test_b.py           | import pytest; pytest.mark.mpi(min_size=3)          | 3 | tests --with-mpi
      pytest.ini                | testpaths = tests # for pytest                      | 0 | ''
      """)
  void ranksAndArgumentsComeFromTheProjectsFiles(
      String file, String text, int ranks, String arguments) throws IOException {
    Sandbox project = new Sandbox(root);
    project.write("solver/__init__.py", "");
    project.write("tests/test_a.py", "");
    project.write("examples/test_case.py", "");
    project.write(file, text);

    PytestCommand command = PytestCommand.of(root, false).get(0);

    assertThat(command.ranks()).isEqualTo(ranks);
    assertThat(String.join(" ", command.arguments())).isEqualTo(arguments);
  }

  @Test
  void scriptsThatAreOnlyNamedLikeTestsAndTheTestsOfOthersAreNoSuite() throws IOException {
    Sandbox project = new Sandbox(root);
    project.write("env/pyvenv.cfg", "");
    project.write("env/lib/test_a.py", "import pytest");
    project.write("third_party/frob/test_a.py", "import pytest");
    project.write("scripts/test_plot.py", "print(1)");
    assertThat(PytestCommand.of(root, false)).isEmpty();
  }

  @Test
  void theTestsThatNoLauncherTakesGetACommandOrAreNamed() throws IOException {
    Sandbox project = new Sandbox(root);
    for (String folder : List.of("tests/two", "tests/four", "tests/unit", "examples")) {
      project.write(folder + "/test_a.py", "");
    }
    project.write("ci.sh", "mpiexec -n 2 pytest tests/two\nmpiexec -n 4 pytest tests/four\n");

    List<PytestCommand> commands = PytestCommand.of(root, false);

    assertThat(commands)
        .extracting(one -> one.ranks() + " " + String.join(" ", one.arguments()))
        .containsExactly(
            "2 tests/two",
            "4 tests/four --ignore=tests/two",
            "0 tests --ignore=tests/two --ignore=tests/four");
    assertThat(commands.get(0).left()).containsExactly("examples");
  }
}
