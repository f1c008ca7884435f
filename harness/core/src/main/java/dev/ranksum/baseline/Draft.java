package dev.ranksum.baseline;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One file as an approval changes it. A line that it does not change keeps its own approval. */
final class Draft {
  final Scope scope;
  final DraftLog log = new DraftLog();
  final Set<String> wholeSources;

  // Not the whole entry, which would keep each old line in memory beside its new one.
  private final BaselineFile file;
  private final boolean writtenAfresh;

  private final BaselineContent.Origin now;
  private final BaselineContent.Origin origin;
  private final Map<MetricKey, BaselineMetric> metrics = new HashMap<>();
  private final Map<MetricKey, Allowance> accepted = new HashMap<>();
  private final Set<MetricKey> places;

  /** With {@code ran} as what the run's timings were measured with. */
  Draft(BaselineStore.Entry entry, Approval approval, Provenance ran) {
    file = entry.file();
    writtenAfresh = entry.content().map(BaselineContent::outdated).orElse(true);
    scope = entry.file().scope();
    now = new BaselineContent.Origin(approval, scope.isPortable() ? Provenance.UNKNOWN : ran);
    origin = entry.content().map(BaselineContent::origin).orElse(now);
    entry.part().metrics().forEach(metric -> metrics.put(metric.key(), metric));
    entry.part().accepted().forEach(allowance -> accepted.put(allowance.key(), allowance));
    wholeSources = new HashSet<>(entry.part().wholeSources());
    places = new HashSet<>(entry.content().map(BaselineContent::places).orElse(Set.of()));
  }

  /** The file that it was read from. */
  BaselineFile file() {
    return file;
  }

  boolean isNew() {
    return file.digest() == null;
  }

  /** Whether writing it changes all of its text anyway. */
  boolean isWrittenAfresh() {
    return writtenAfresh;
  }

  BaselineContent content(String caseId) {
    return new BaselineContent(
        caseId,
        scope,
        origin,
        new Baseline.Part(
            List.copyOf(metrics.values()), wholeSources, List.copyOf(accepted.values())),
        places,
        false);
  }

  Stream<BaselineMetric> lines() {
    return metrics.values().stream();
  }

  /** The hashes of the files that its fields refer to. */
  Set<String> references() {
    return lines()
        .flatMap(line -> line.field().stream())
        .flatMap(field -> field.snapshot().files().stream())
        .map(StoredFile::hash)
        .collect(toSet());
  }

  Optional<BaselineMetric> line(MetricKey key) {
    return Optional.ofNullable(metrics.get(key));
  }

  Optional<Allowance> allowance(MetricKey key) {
    return Optional.ofNullable(accepted.get(key));
  }

  boolean has(MetricKey key) {
    return metrics.containsKey(key);
  }

  /** Only a gated timing is ever confirmed, so only that needs to say what it ran with. */
  void put(BaselineMetric metric, String what) {
    if (replace(
        metric.approvedBy(now.approval(), metric.gated() ? now.ran() : origin.ran()), what)) {
      // It was for another value, and must not outlive that in a merge.
      accepted.remove(metric.key());
    }
  }

  /**
   * More samples of a level that was approved before, whose reason stays unless there is a new one.
   */
  void extend(BaselineMetric metric, Provenance ran, String what) {
    Approval fresh = now.approval();
    String reason =
        Optional.ofNullable(fresh.reason())
            .or(() -> line(metric.key()).flatMap(BaselineMetric::approval).map(Approval::reason))
            .orElse(null);
    replace(
        metric.approvedBy(
            new Approval(reason, fresh.commit(), fresh.date(), fresh.run(), fresh.tools()), ran),
        what);
  }

  private boolean replace(BaselineMetric metric, String what) {
    BaselineMetric old = metrics.get(metric.key());
    boolean differs = old == null || !old.withoutApproval().equals(metric.withoutApproval());
    if (differs) {
      metrics.put(metric.key(), metric);
      log.add(what);
    }
    return differs;
  }

  void accept(Allowance allowance, String what) {
    if (!allowance(allowance.key())
        .map(Allowance::withoutApproval)
        .equals(Optional.of(allowance))) {
      accepted.put(allowance.key(), allowance.approvedBy(now.approval()));
      log.add(what);
    }
  }

  void remove(MetricKey key, String what) {
    if (metrics.remove(key) != null) {
      log.add(what);
    }
  }

  void keepPlaces(Set<MetricKey> timings) {
    places.addAll(timings);
  }

  void dropPlace(MetricKey key, String what) {
    if (places.remove(key.reducedBy(Reduce.SUM))) {
      log.add(what);
    }
  }
}
