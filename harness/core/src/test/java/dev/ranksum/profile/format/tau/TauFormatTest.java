package dev.ranksum.profile.format.tau;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.TauFiles;
import dev.ranksum.testing.TauFiles.Timer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TauFormatTest {
  private static final String HEAD =
      " templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl ProfileCalls\n";

  @TempDir Path folder;

  private static Sample.Reading reading(Path folder, String region, String measure, Reduce reduce)
      throws IOException {
    return Rows.open(List.of(folder), Rows.settings()).sample().readings().stream()
        .filter(
            reading -> reading.key().equals(new MetricKey(region, Labels.NONE, measure, reduce)))
        .findFirst()
        .orElseThrow();
  }

  @Provide
  Arbitrary<List<Timer>> timers() {
    Arbitrary<String> names =
        Arbitraries.strings()
            .withChars("ab\" ,1<>()\u00e9")
            .ofMaxLength(10)
            .map(name -> ("f" + name).replaceAll(" +", " ").strip());
    return Combinators.combine(
            names,
            Arbitraries.longs().between(0, 1L << 40),
            Arbitraries.longs().between(0, 1L << 45))
        .as(Timer::new)
        .list()
        .uniqueElements(Timer::name)
        .ofMaxSize(12);
  }

  @Property(seed = "1")
  void whatIsWrittenIsReadBack(@ForAll("timers") List<Timer> timers, @ForAll boolean windows)
      throws IOException {
    String text = TauFiles.text(timers);
    Rows rows = Rows.of(windows ? "\uFEFF" + text.replace("\n", "\r\n") : text);
    assertThat(rows.get(".TAU application||0|calls")).isEqualTo(1);
    for (Timer timer : timers) {
      assertThat(rows.get(timer.name() + "||0|calls")).isEqualTo((double) timer.calls());
      assertThat(rows.get(timer.name() + "||0|time")).isEqualTo(timer.microseconds() / 1e6);
    }
  }

  @Property(seed = "2")
  void aFileThatIsCutAnywhereIsRefused(
      @ForAll("timers") List<Timer> timers, @ForAll @IntRange(max = 999) int permille) {
    String text = TauFiles.text(timers).strip();
    assertThatThrownBy(
            () -> Rows.of(text.substring(0, text.length() * permille / 1000), "format=tau"))
        .isInstanceOf(CaseFailure.class)
        .hasMessageMatching(".*:\\d+: .*");
  }

  @Test
  void repeatedTimeIsLeftOutAndMovedLinesAreOneRegion() throws IOException {
    Rows rows =
        Rows.of(
            "7"
                + HEAD
                + """
        ".TAU application" 1 3 10 1.0E+02 0 GROUP="TAU_DEFAULT"
        "f() C [{a.c} {3,1}-{7,1}]  " 1 0 30.5 30.5 0 GROUP="TAU_USER"
        "f() C [{a.c} {9,1}-{12,1}]  " 2 0 59.5 59.5 0 GROUP="TAU_USER"
        ".TAU application => f() C" 3 0 90 90 0 GROUP="TAU_CALLPATH | TAU_USER"
        "[SAMPLE] g [{a.c} {4}]" 9 0 45 45 0 GROUP="TAU_SAMPLE"
        "[CONTEXT] f" 9 0 0 45 0 GROUP="TAU_SAMPLE_CONTEXT"
        "f() C [ <size> = <100> ]" 1 0 30 30 0 GROUP="TAU_PARAM | TAU_USER"
        0 aggregates
        3 userevents
        # eventname numevents max min mean sumsqr
        "Message size sent to node 2" 4 100 20 50 0
        "Message size sent to node 2" 1 8 8 8 64
        "Message size sent to node 2 : f()" 4 100 20 50 0
        """);
    assertThat(rows.values)
        .hasSize(8)
        .contains(
            entry("f() C||0|calls", 3.0),
            entry("f() C||0|time", 90e-6),
            entry("Message size sent to node|peer=2|0|bytes", 208.0));
  }

  @Test
  void aProfileThatDoesNotAddUpIsRefused() {
    String text =
        TauFiles.text(List.of(new Timer("f", 1, 5000))).replace("0 5000 5000", "0 500 5000");
    assertThatThrownBy(() -> Rows.of(text)).hasMessageContaining("add up to 600");
  }

  @Test
  void threadsAreNotRanks() throws IOException {
    TauFiles.write(folder, 2, rank -> List.of(new Timer("f", 10, 1_000_000)));
    Files.writeString(
        folder.resolve("profile.1.0.7"), TauFiles.text(List.of(new Timer("f", 5, 3_000_000))));
    assertThat(reading(folder, "f", "time", Reduce.MAX).value()).isEqualTo(3);
    assertThat(reading(folder, "f", "calls", Reduce.SUM).value()).isEqualTo(25);
    assertThat(reading(folder, "f", "calls", Reduce.MAX).value()).isEqualTo(15);
    assertThat(reading(folder, "f", "calls", Reduce.SUM).ranks().count()).isEqualTo(2);
  }

  @Test
  void countersHaveTheirOwnMeasureAndDoNotRepeatCalls() throws IOException {
    TauFiles.write(folder.resolve("MULTI__TIME"), 1, rank -> List.of(new Timer("f", 2, 500)));
    Files.createDirectories(folder.resolve("MULTI__PAPI_X_Y"));
    Files.writeString(
        folder.resolve("MULTI__PAPI_X_Y/profile.0.0.0"),
        TauFiles.text(List.of(new Timer("f", 2, 900))).replace("MULTI_TIME", "MULTI_PAPI:X:Y"));
    assertThat(Rows.read(folder).values)
        .contains(
            entry("f||0|calls", 2.0), entry("f||0|time", 0.0005), entry("f||0|PAPI:X:Y", 900.0));
  }

  @Test
  void manyRanksAreBinnedAndTheSlowestKeepsItsName() throws IOException {
    TauFiles.write(folder, 700, rank -> List.of(new Timer("f", 1, rank == 613 ? 9000 : 1000)));
    RankSpread spread = reading(folder, "f", "time", Reduce.MAX).ranks();
    assertThat(spread.binCount()).isLessThanOrEqualTo(RankSpread.MOST_BINS);
    assertThat(spread.highest()).isEqualTo(new RankSpread.RankValue(613, 0.009));
    assertThat(spread.mean()).isCloseTo(0.708 / 700, within(1e-12));
  }

  @Test
  void aMissingRankIsAnErrorUnlessTheProfileIsPartial() throws IOException {
    TauFiles.write(folder, 12, rank -> List.of(new Timer("f", 1, 5)));
    Files.delete(folder.resolve("profile.10.0.0"));
    assertThatThrownBy(() -> Rows.read(folder)).hasMessageContaining("nothing for rank 10");
    assertThat(Rows.read(folder, "partial=true").get("f||11|calls")).isEqualTo(1);
  }
}
