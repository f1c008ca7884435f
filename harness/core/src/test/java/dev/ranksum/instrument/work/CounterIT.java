package dev.ranksum.instrument.work;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ranksum's own tool for Valgrind. */
class CounterIT {
  private static final String WORK = "collect: {format: work}\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Tools.require("valgrind");
    project = new Sandbox(folder);
    project.write("scenarios/s/clock.c", Resource.text(CounterIT.class, "clock.c"));
    project.write("scenarios/s/kinds.c", Resource.text(CounterIT.class, "kinds.c"));
    project.write(
        "scenarios/s/counter/requests.h", Resource.text(Instrument.class, "counter/requests.h"));
  }

  private void scenario(String name, String yaml) throws IOException {
    project.write("scenarios/s/" + name + ".scenario.yaml", yaml);
  }

  private double count(String caseId, String measure) throws IOException {
    return project.metric(caseId, "application", measure).get("current").asDouble();
  }

  @Test
  void eachThreadHasAClockThatWeighsDivisionsAndStandsStillWhileItIsOff() throws IOException {
    String clock = "build: cc -O1 -fno-math-errno -pthread -o app clock.c -lm\ncommand: ./app\n";
    scenario("with", clock + WORK);
    scenario("without", clock + "collect: {format: work, cache: false}");
    project.ranksum("run").expect(OK, "2 new");
  }

  /** A static program is counted from its first instruction, as Callgrind does it. */
  @Test
  void itsCountsAreCallgrindsAndItNeedsNoSymbolsToSeeAForkOrAnExec() throws IOException {
    String build = "build: cc -O1 -s -static -o app kinds.c\n";
    scenario("own", build + WORK + "command: ./app");
    scenario(
        "callgrind",
        build
            + """
            command: valgrind --tool=callgrind --cache-sim=yes --I1=32768,8,64 --D1=32768,8,64 --LL=8388608,16,64 ./app
            repetitions: 1
            collect: {format: callgrind}
            """);
    scenario("starts", build + WORK + "command: ./app starts");
    scenario(
        "dies",
        build + WORK + "command: ./app dies & until [ -e begun ]; do sleep 0.1; done; kill -9 $!");
    project.ranksum("run").expect(FAILED, "3 new", "1 failed", "./app left no whole count");
    for (String measure : List.of("instructions", "cycles", "cache_misses")) {
      assertThat(count("own", measure))
          .as(measure)
          .isCloseTo(
              count("callgrind", measure),
              withinPercentage(measure.equals("cache_misses") ? 1 : 0.2));
    }
    assertThat(count("starts", "instructions"))
        .isCloseTo(2 * count("own", "instructions"), withinPercentage(0.2));
  }

  @Test
  void aLibraryThatIsUnloadedKeepsItsLinesAndPaysForWhatLibcDoes() throws IOException {
    scenario(
        "s",
        """
        build: cc -O1 -g -shared -fPIC -o libkinds.so kinds.c && cc -DLOADS -o app kinds.c -ldl
        command: ./app
        collect: {format: work, cache: false}
        """);
    project.runAndApprove();
    project.replace("scenarios/s/kinds.c", "%g %Lg", "%.40g %.40Lg");
    project.ranksum("run").expect(REGRESSED, "of it in work (kinds.c:38)");
  }
}
