package dev.ranksum.golden;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Copies;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds all that users read to the files under {@code golden/}. The scenarios print their numbers,
 * their total time included, so nothing depends on the machine.
 */
class GoldenTest {
  private static final Path PROJECT = Path.of("src/test/resources/every-verdict");

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private void checkOut(String revision) throws IOException {
    Copies.copy(PROJECT.resolve(revision), project.root);
  }

  private void startRepository() throws Exception {
    checkOut("before");
    project.write(".gitignore", "reports/\n");
    project.git("init", "-b", "main");
    project.commit();
  }

  private void change() throws IOException {
    checkOut("after");
    Trees.delete(project.root.resolve("scenarios/retired"));
  }

  @Test
  void aFirstRunAndItsApproval() throws Exception {
    startRepository();
    Transcript transcript = new Transcript(project, "first");
    transcript.type("list");
    transcript.type("run", "--testbed", "golden", "--fail-on", "new");
    transcript.keepReports();
    transcript.type("approve", "--reason", "the first baseline");
    transcript.keepBaselines();
    transcript.type("run", "--testbed", "golden", "--fail-on", "skipped");
    transcript.type("run", "--testbed", "another", "--filter", "slower");
    transcript.assertAsGolden();
  }

  @Test
  void everyVerdictAgainstStoredBaselines() throws Exception {
    startRepository();
    project.runAndApprove("--testbed", "golden");
    project.commit();
    change();
    Transcript transcript = new Transcript(project, "stored");
    transcript.type("run", "--testbed", "golden", "--no-confirm", "--gate", "exact,result");
    transcript.type("run", "--testbed", "golden");
    transcript.keepReports();
    transcript.type("approve", "--dry-run");
    transcript.type("approve", "--prune", "--add-samples", "--reason", "as intended");
    transcript.keepBaselines();
    transcript.assertAsGolden();
  }

  @Test
  void everyVerdictAgainstAnotherRevision() throws Exception {
    startRepository();
    change();
    Transcript transcript = new Transcript(project, "against");
    transcript.type("run", "--testbed", "golden", "--against", "main");
    transcript.keepReports();
    transcript.type("approve", "--prune", "--reason", "as intended");
    transcript.keepBaselines();
    transcript.type("run", "--testbed", "golden", "--against", "main");
    transcript.assertAsGolden();
  }

  @Test
  void noisyProfilesAreCompared() throws IOException {
    Random random = new Random(1);
    List<String> arguments = new ArrayList<>(List.of("compare"));
    for (int launch = 0; launch < 8; launch++) {
      for (String side : List.of("old", "new")) {
        project.write(side + launch + ".csv", noisyProfile(side.equals("new"), launch, random));
        arguments.addAll(List.of("--" + side, side + launch + ".csv"));
      }
    }
    Transcript transcript = new Transcript(project, "compare");
    transcript.type(arguments.toArray(String[]::new));
    transcript.keepReports();
    transcript.assertAsGolden();
  }

  private static String noisyProfile(boolean changed, int launch, Random random) {
    StringBuilder csv = new StringBuilder("region,rank,measure,value\n");
    for (int rank = 0; rank < 2; rank++) {
      Object[][] rows = {
        {"steady", 1.0, 0.01},
        {"slower", changed && rank == 1 ? 3.0 : 2.0, 0.01},
        {"faster", changed ? 0.5 : 1.0, 0.01},
        {"suspect", changed ? 1.12 : 1.0, 0.1},
        {"noisy", 1.0, 0.25},
        {"stalling", changed && launch % 3 == 0 ? 2.0 : 1.0, 0.01}
      };
      for (Object[] row : rows) {
        double seconds = (double) row[1] * (1 + (double) row[2] * random.nextGaussian());
        csv.append(String.format(Locale.ROOT, "%s,%d,time,%.4f\n", row[0], rank, seconds));
      }
      csv.append("MPI_Test,%d,calls,%d\n".formatted(rank, 1000 + random.nextInt(20)));
      csv.append("MPI_Send,%d,calls,%d\n".formatted(rank, changed ? 10 + launch % 2 : 10));
    }
    return csv.toString();
  }
}
