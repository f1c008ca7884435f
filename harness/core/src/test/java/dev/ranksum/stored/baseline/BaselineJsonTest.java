package dev.ranksum.stored.baseline;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.testing.Baselines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BaselineJsonTest {
  private static String text(Random random) {
    List<String> pieces =
        List.of("a", "b", "/", "[", "]", "=", ";", " ", "\"", "\\", "\n", "~", "\uD83D\uDE00");
    return random
        .ints(random.nextInt(7), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(joining());
  }

  @Property(seed = "1", tries = 300)
  void everyNameAndReasonComesBackAndEachLineIsShort(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    RandomLines make = new RandomLines(random);
    Set<MetricKey> keys = new HashSet<>();
    for (int i = 0; i < 8; i++) {
      keys.add(
          new MetricKey(
              text(random),
              random.nextBoolean() ? Labels.NONE : Labels.of(text(random), text(random)),
              text(random),
              Reduce.SUM));
    }
    List<BaselineMetric> lines = new ArrayList<>();
    List<Allowance> accepted = new ArrayList<>();
    for (MetricKey key : keys) {
      Approval approval =
          random.nextBoolean()
              ? RandomLines.ORIGIN.approval()
              : RandomLines.approval(
                  text(random)
                      + "why so ".repeat(random.nextInt(40))
                      + "x".repeat(random.nextInt(200)),
                  "2");
      int what = random.nextInt(4);
      if (what > 0) {
        lines.addAll(make.lines(key, random.nextInt(5), approval));
      }
      if (what < 2) {
        accepted.add(make.allowance(key, approval));
      }
    }
    BaselineContent content =
        RandomLines.file(
            lines, accepted, Set.of(new MetricKey("a timing", Labels.NONE, "time", Reduce.SUM)));
    String text = Baselines.text(content);
    assertThat(Baselines.parse("f", text)).isEqualTo(content);
    assertThat(text.lines()).allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(100));
  }

  @Property(seed = "2", tries = 300)
  void aDamagedFileIsReadOrRefusedByName(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    RandomLines make = new RandomLines(random);
    Approval approval = RandomLines.approval("why", "2");
    MetricKey key = MetricKey.TOTAL_TIME;
    String text =
        Baselines.text(
            RandomLines.file(
                make.lines(key, random.nextInt(5), approval),
                List.of(make.allowance(key, approval)),
                Set.of()));
    List<MatchResult> values =
        Pattern.compile("\"[^\"]*\"|[\\d.]+|\\[[^\\[\\]]*]|\\{[^{}]*}")
            .matcher(text)
            .results()
            .toList();
    MatchResult hit = values.get(random.nextInt(values.size()));
    String damaged =
        text.substring(0, hit.start())
            + List.of("null", "[]", "[null]", "{}", "\"x\"", "-1", "0", "").get(random.nextInt(8))
            + text.substring(hit.end());
    try {
      assertThat(Baselines.parse("f", damaged).part().metrics())
          .allMatch(line -> line.value() != null);
    } catch (InputException refused) {
      assertThat(refused.getMessage()).startsWith("f:").doesNotContain("dev.ranksum", "java.");
    }
  }
}
