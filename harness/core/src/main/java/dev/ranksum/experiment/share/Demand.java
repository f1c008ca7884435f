package dev.ranksum.experiment.share;

import dev.ranksum.collect.Formats;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.text.Glob;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a case's launches need of the machine.
 *
 * @param gatedKinds the kinds of metric that count in this run
 */
public record Demand(Case wanted, Set<Kind> gatedKinds) {
  /** More than any machine has. */
  private static final int ALL = Integer.MAX_VALUE;

  private static final Pattern THREADS =
      Pattern.compile("OMP_NUM_THREADS(?:=['\"]?(\\d{1,6})['\"]?(?![^\\s;]))?");

  /**
   * The cores for a launch that is not timed. GPUs and an allocation's nodes are not divided, and a
   * scenario that pins its ranks chooses the same cores in every case.
   */
  public int cores() {
    if (wanted.program() instanceof Program.Simulated) {
      return 1;
    }
    String launch = launchText();
    if (wanted.gpusPerRank() > 0
        || Runtimes.hasScheduler(wanted)
        || Pinning.isChosenIn(launch)
        || hidesThreads()
        || wanted.test().filter(test -> test.needs().alone()).isPresent()) {
      return ALL;
    }
    long ranks = Math.max(1, mostRanks());
    int stated = wanted.test().map(test -> test.needs().processors()).orElse(1);
    return (int) Math.min(ALL, Math.max(stated, ranks * threads()));
  }

  /** Those of {@code mpi}, or of the launchers in a {@code command}; 0 if it shows none. */
  int mostRanks() {
    return Math.max(
        MpiLauncher.mostRanksIn(launchText()),
        wanted.program() instanceof Program.Mpi mpi ? mpi.placement().ranks() : 0);
  }

  /**
   * Whether its shell text does anything with the number of threads but set it to a plain number.
   */
  private boolean hidesThreads() {
    return THREADS.matcher(shellText()).results().anyMatch(use -> use.group(1) == null);
  }

  String launchText() {
    return String.join(
        "\n",
        shellText(),
        String.join(" ", wanted.site().env().keySet()),
        wanted.program() instanceof Program.Mpi mpi
            ? mpi.launcher() + " " + mpi.launcherArgs()
            : "");
  }

  private String shellText() {
    LateText.Places places = wanted.preparation().anywhere();
    return String.join(
        "\n",
        wanted.site().setup(),
        wanted.test().map(test -> test.command().prepare().render(places)).orElse(""),
        wanted.program().text().render(places));
  }

  private int threads() {
    Integer stated = wanted.site().batch().placement().cpusPerRank();
    int ofOpenMp =
        wanted.site().env().get("OMP_NUM_THREADS") instanceof LateText.Fixed fixed
                && fixed.text().matches("[1-9]\\d{0,5}")
            ? Integer.parseInt(fixed.text())
            : 1;
    return THREADS
        .matcher(shellText())
        .results()
        .mapToInt(use -> Integer.parseInt(use.group(1)))
        .reduce(stated == null ? ofOpenMp : Math.max(stated, ofOpenMp), Math::max);
  }

  /** Whether a timing that a launch gave is held to a limit. */
  public boolean limitsTimingOf(Measured measured) {
    return gatedKinds.contains(Kind.TIMED)
        && measured.metrics().stream()
            .anyMatch(metric -> metric.measure().kind() == Kind.TIMED && isLimited(metric.key()));
  }

  /** Whether a timing may count, as far as the scenario tells before a launch. */
  public boolean mayBeTimed() {
    if (!gatedKinds.contains(Kind.TIMED) || wanted.program().repeatsExactly()) {
      return false;
    }
    boolean collected = collectsTimings(wanted);
    return isLimited(MetricKey.TOTAL_TIME)
        || (collected
            && wanted.limits().stream().anyMatch(limit -> admitsTimings(limit.selector())))
        || (!ungatesAllTimings() && (collected || rules().anyMatch(this::asksForWallTime)));
  }

  /** Whether a case yields timings that are gated unless a rule says otherwise. */
  public static boolean collectsTimings(Case wanted) {
    return (wanted.program() instanceof Program.Simulated
            ? !wanted.program().repeatsExactly()
            : wanted.collect().isEmpty())
        || wanted.collect().stream()
            .anyMatch(
                collect ->
                    Formats.hasTimings(collect.format())
                        && collect.settings().choice("kind", Kind.class).orElse(Kind.TIMED)
                            == Kind.TIMED);
  }

  private boolean isLimited(MetricKey timing) {
    return wanted.limits().stream().anyMatch(limit -> selects(limit.selector(), timing));
  }

  /** The first rule that sets a metric's gate decides. */
  private boolean ungatesAllTimings() {
    return rules()
        .filter(rule -> rule.gate() != null)
        .filter(rule -> Boolean.TRUE.equals(rule.gate()) || selectsEvery(rule.selector()))
        .findFirst()
        .map(rule -> Boolean.FALSE.equals(rule.gate()))
        .orElse(false);
  }

  private boolean asksForWallTime(Tolerance rule) {
    return selects(rule.selector(), MetricKey.TOTAL_TIME)
        && (rule.gate() == null ? rule.selector().region() != null : rule.gate());
  }

  private Stream<Tolerance> rules() {
    return wanted.tolerances().stream().filter(rule -> admitsTimings(rule.selector()));
  }

  private boolean admitsTimings(Tolerance.Selector selector) {
    return selector.matchesCase(wanted.id().toString())
        && (selector.kind() == null || selector.kind() == Kind.TIMED);
  }

  private boolean selects(Tolerance.Selector selector, MetricKey timing) {
    return selector.matches(wanted.id().toString(), timing, Kind.TIMED);
  }

  private static boolean selectsEvery(Tolerance.Selector selector) {
    return selector.where().isEmpty()
        && Stream.concat(
                Stream.ofNullable(selector.region()), Stream.ofNullable(selector.measure()))
            .allMatch(Glob::matchesEverything);
  }
}
