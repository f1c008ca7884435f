package dev.ranksum.chart.code;

import dev.ranksum.explain.code.CodeChange;
import dev.ranksum.explain.code.CodeChange.LineChange;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.SourceName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The source lines that moved most in the metric's direction or, where no change is shown, the
 * largest. Lines whose text is known go before the others, which are mostly a library's.
 *
 * @param more how many other lines moved that way, or are known
 */
public record SourceLines(String title, List<Listing> listings, int more) {
  private static final int MOST_LINES = 6;

  /** The chosen lines of one function in one file, among their neighbours. */
  public record Listing(String function, String file, List<Row> rows) {}

  /**
   * A line of a listing.
   *
   * @param style empty for a neighbour, whose {@code amount} is empty too
   * @param remark what is to be said beside the text; may be empty
   * @param afterGap whether lines are left out above it
   */
  public record Row(
      int number, String text, String style, String amount, String remark, boolean afterGap) {}

  private record Place(String function, String file) {}

  private record Found(String function, LineChange change) {}

  static SourceLines of(MetricByFunction code) {
    ToDoubleFunction<Found> size =
        found ->
            code.showsChange()
                ? code.direction() * found.change().gain()
                : found.change().line().value();
    List<Found> all =
        code.changes().stream()
            .filter(function -> !code.showsChange() || followsTheMetric(code, function))
            .flatMap(
                function ->
                    function.lines().stream().map(line -> new Found(function.function(), line)))
            .filter(found -> size.applyAsDouble(found) > 0)
            .sorted(
                Comparator.comparing((Found found) -> found.change().line().context().isEmpty())
                    .thenComparing(Comparator.comparingDouble(size).reversed()))
            .toList();
    List<Found> chosen =
        all.stream()
            .filter(found -> !code.showsChange() || code.matters(found.change().gain()))
            .limit(MOST_LINES)
            .toList();
    Set<LineChange> standIns = new HashSet<>();
    Map<Place, List<LineChange>> byPlace = new LinkedHashMap<>();
    for (Found found : chosen) {
      List<LineChange> lines =
          byPlace.computeIfAbsent(
              new Place(found.function(), found.change().line().file()),
              unused -> new ArrayList<>());
      lines.add(found.change());
      List<LineChange> twins =
          twinsOf(code, found)
              .filter(twin -> !chosen.contains(new Found(found.function(), twin)))
              .toList();
      lines.addAll(twins);
      standIns.addAll(twins);
    }
    List<Listing> listings = new ArrayList<>();
    byPlace.forEach(
        (place, lines) ->
            listings.add(
                new Listing(
                    SourceName.of(place.function(), place.file()),
                    place.file(),
                    rows(code, lines, standIns))));
    return new SourceLines(
        !code.showsChange()
            ? "The leading lines"
            : "The lines that " + (code.direction() > 0 ? "gained" : "lost") + " the most",
        listings,
        (int)
            all.stream()
                .filter(found -> !chosen.contains(found) && !standIns.contains(found.change()))
                .count());
  }

  /**
   * Lines are known by their text and value. Of several that agree in both, any may be the one that
   * changed.
   */
  private static Stream<LineChange> twinsOf(MetricByFunction code, Found found) {
    CodeLine line = found.change().line();
    return code.changes().stream()
        .filter(function -> code.showsChange() && function.function().equals(found.function()))
        .flatMap(function -> function.lines().stream())
        .filter(
            other ->
                other.gain() != found.change().gain()
                    && other.line().mark().equals(line.mark())
                    && other.line().file().equals(line.file())
                    && other.line().value() == line.value());
  }

  /** In a function that did not move, a line that was only edited would pass for a gain. */
  private static boolean followsTheMetric(MetricByFunction code, CodeChange function) {
    return code.matters(function.gain()) && code.direction() * function.gain() > 0;
  }

  private static List<Row> rows(
      MetricByFunction code, List<LineChange> lines, Set<LineChange> standIns) {
    NavigableMap<Integer, String> texts = new TreeMap<>();
    Map<Integer, LineChange> chosen = new TreeMap<>();
    for (LineChange change : lines) {
      CodeLine line = change.line();
      for (int i = 0; i < line.context().size(); i++) {
        texts.put(line.firstOfContext() + i, line.context().get(i));
      }
      chosen.put(line.number(), change);
    }
    NavigableMap<Integer, String> shown = new TreeMap<>(texts);
    chosen.keySet().forEach(number -> shown.putIfAbsent(number, ""));
    List<Row> rows = new ArrayList<>();
    shown.forEach(
        (number, text) -> {
          boolean afterGap = !rows.isEmpty() && !shown.containsKey(number - 1);
          LineChange change = chosen.get(number);
          rows.add(
              change == null
                  ? new Row(number, text, "", "", "", afterGap)
                  : standIns.contains(change)
                      ? new Row(
                          number,
                          text,
                          code.direction() > 0 ? "gained" : "lost",
                          "or here",
                          "the same text, so it may be this one instead",
                          afterGap)
                      : marked(code, change, text, texts.containsKey(number), afterGap));
        });
    return rows;
  }

  private static Row marked(
      MetricByFunction code, LineChange change, String text, boolean hasText, boolean afterGap) {
    boolean moved = code.showsChange();
    String unknownBefore =
        code.metric().counting().byFunction() ? "new, edited or small before" : "new or edited";
    return new Row(
        change.line().number(),
        text,
        !moved ? "level" : change.gain() > 0 ? "gained" : "lost",
        moved ? code.signed(change.gain()) : code.amount(change.line().value()),
        !hasText ? "no source text" : moved && change.isNew() ? unknownBefore : "",
        afterGap);
  }
}
