package dev.ranksum.profile.code;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Defect;
import dev.ranksum.model.code.Routine;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The defects of one launch. Each becomes a count, which is named by its kind and the text of its
 * statements. Its value is the number of call paths that end in that text, so a copy of a defect
 * raises it, and so does one more caller.
 *
 * @param sources the text of those of the places' files that are the project's
 */
public record FoundDefects(List<DefectReport> reports, Map<String, Located.SourceFile> sources) {
  public static final FoundDefects NONE = new FoundDefects(List.of(), Map.of());

  /** Wherever an object is loaded, an address keeps its place within a page. */
  private static final int WITHIN_A_PAGE = 0xfff;

  /** The defects under their keys. Each list has one for every call path to the key's text. */
  public Map<MetricKey, Breakdown> byKey() {
    Map<MetricKey, Breakdown> all = new TreeMap<>();
    Map<String, Statements> statements = new HashMap<>();
    reports.stream()
        .collect(
            groupingBy(
                one -> keyOf(one, statements),
                groupingBy(this::whereIs, LinkedHashMap::new, toList())))
        .forEach((key, places) -> all.put(key, breakdownOf(defectsOf(places.values()))));
    return all;
  }

  /** Each with its kind, in the order in which they were found. */
  public List<String> sentences() {
    return reports.stream()
        .collect(groupingBy(one -> List.of(one.kind(), whereIs(one)), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(alike -> alike.get(0).kind() + ": " + sentenceOf(alike))
        .toList();
  }

  /** A baseline keeps the functions, which tell a reviewer where an entry is. */
  private static Breakdown breakdownOf(List<Defect> defects) {
    return new Breakdown(
        defects.stream()
            .flatMap(defect -> defect.sites().stream().limit(1))
            .collect(groupingBy(Defect.Site::function, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(function -> new Routine(function.getKey(), function.getValue(), List.of()))
            .toList(),
        0,
        List.of(),
        defects,
        List.of(),
        List.of(),
        List.of(),
        null,
        null);
  }

  private MetricKey keyOf(DefectReport report, Map<String, Statements> statements) {
    Stream<String> subjects =
        report.sentence().stream()
            .flatMap(
                part ->
                    part instanceof DefectReport.Subject subject
                        ? Stream.of(subject.name())
                        : Stream.empty());
    return MetricKey.ofDefect(
        report.kind(),
        Digest.of(
            Stream.concat(
                    placesOf(report).map(place -> textOf(place, statements)).distinct().sorted(),
                    subjects.distinct().sorted())
                .collect(joining("\n"))));
  }

  /** Without the project's source, the function's name is all that does not move with the code. */
  private String textOf(Place place, Map<String, Statements> statements) {
    return sourceOf(place)
        .map(
            source ->
                statements
                    .computeIfAbsent(source.name(), unused -> new Statements(source))
                    .textAt(place.line()))
        .orElse("in " + place.function());
  }

  private Set<List<String>> whereIs(DefectReport report) {
    return report
        .sites()
        .filter(DefectReport.Site::identifies)
        .map(site -> whereIs(pathOf(site)))
        .collect(toSet());
  }

  /**
   * A compiler makes several instructions of one line. So an address only stands in for a line, or
   * tells apart the calls of a line that names one function twice.
   */
  private List<String> whereIs(List<Place> path) {
    List<String> steps = new ArrayList<>();
    for (int i = 0; i < path.size(); i++) {
      Place place = path.get(i);
      if (place.line() > 0) {
        steps.add(
            sourceOf(place).map(Located.SourceFile::name).orElse(place.file())
                + ":"
                + place.line());
      }
      if (place.line() == 0 || (i > 0 && callsTwice(place, path.get(i - 1).function()))) {
        steps.add(Long.toHexString(place.address() & WITHIN_A_PAGE));
      }
    }
    return steps;
  }

  private boolean callsTwice(Place caller, String function) {
    String name = function.replaceFirst("<.*", "").replaceFirst(".*[: ]", "");
    Pattern call = Pattern.compile("(?i)\\b" + Pattern.quote(name) + "\\s*[(<]");
    return sourceOf(caller)
        .filter(file -> call.matcher(file.lines().get(caller.line() - 1)).results().count() > 1)
        .isPresent();
  }

  /** A site's place and its callers in the project. A recursion is cut out, whatever its depth. */
  private List<Place> pathOf(DefectReport.Site site) {
    List<Place> own = site.stack().stream().filter(place -> sourceOf(place).isPresent()).toList();
    List<List<String>> functions =
        own.stream().map(place -> List.of(place.file(), place.function())).toList();
    List<Place> path = new ArrayList<>();
    for (int i = 0; i < own.size(); i = functions.lastIndexOf(functions.get(i)) + 1) {
      path.add(own.get(i));
    }
    return path.isEmpty() ? ownFrame(site).stream().toList() : path;
  }

  private List<Defect> defectsOf(Collection<List<DefectReport>> paths) {
    return paths.stream()
        .map(alike -> defectOf(alike, paths.size() > 1 ? callersOf(alike.get(0)) : ""))
        .toList();
  }

  private Defect defectOf(List<DefectReport> alike, String callers) {
    return new Defect(
        sentenceOf(alike) + callers,
        alike
            .get(0)
            .sites()
            .flatMap(site -> ownFrame(site).stream())
            .map(this::siteOf)
            .distinct()
            .toList());
  }

  /** The first one's sentence, with the ranks and the count of all. */
  private String sentenceOf(List<DefectReport> alike) {
    DefectReport first = alike.get(0);
    List<Integer> ranks =
        alike.stream().flatMap(one -> one.ranks().stream()).distinct().sorted().toList();
    long times = alike.stream().mapToLong(DefectReport::times).sum();
    String extent =
        Stream.of(
                ranks.isEmpty() ? "" : "on " + Words.ranks(ranks),
                times > 1 ? Words.count(times, "time") : "")
            .filter(part -> !part.isEmpty())
            .collect(joining("; "));
    return Words.printable(first.sentence().stream().map(this::wordsOf).collect(joining()))
        + (extent.isEmpty() ? "" : " (" + extent + ")");
  }

  private String wordsOf(DefectReport.Part part) {
    if (part instanceof DefectReport.Listing listing) {
      Map<String, Set<Integer>> lines = new LinkedHashMap<>();
      for (DefectReport.OnRanks one : listing.all()) {
        lines.computeIfAbsent(placeOf(one.site()), unused -> new TreeSet<>()).addAll(one.ranks());
      }
      return lines.entrySet().stream()
          .map(line -> line.getKey() + " on " + Words.ranks(List.copyOf(line.getValue())))
          .collect(
              joining(" and at ", lines.size() > 1 ? listing.ofSeveral() : listing.ofOne(), ""));
    }
    return part instanceof DefectReport.Site site
        ? placeOf(site)
        : part instanceof DefectReport.Words words ? words.text() : "";
  }

  private String placeOf(DefectReport.Site site) {
    return ownFrame(site).map(place -> siteOf(place).place()).orElse("an unknown place");
  }

  /** Tells a defect from the others at its lines. */
  private String callersOf(DefectReport report) {
    String callers =
        report
            .sites()
            .filter(DefectReport.Site::identifies)
            .map(
                site ->
                    pathOf(site).stream()
                        .skip(1)
                        .map(place -> siteOf(place).place())
                        .collect(joining(" from ")))
            .filter(path -> !path.isEmpty())
            .distinct()
            .collect(joining(" and from "));
    return callers.isEmpty() ? "" : "; called from " + Words.printable(callers);
  }

  private Defect.Site siteOf(Place place) {
    CodeLine line = Breakdowns.line(sources.get(place.file()), place.file(), place.line(), 1, true);
    return new Defect.Site(Breakdowns.name(place.function()), line);
  }

  /** Those that it is known by. */
  private Stream<Place> placesOf(DefectReport report) {
    return report
        .sites()
        .filter(DefectReport.Site::identifies)
        .flatMap(site -> ownFrame(site).stream());
  }

  private Optional<Place> ownFrame(DefectReport.Site site) {
    return site.stack().stream()
        .filter(place -> sourceOf(place).isPresent())
        .findFirst()
        .or(() -> site.stack().stream().findFirst())
        .map(Place::named);
  }

  private Optional<Located.SourceFile> sourceOf(Place place) {
    return Optional.ofNullable(sources.get(place.file())).filter(file -> file.has(place.line()));
  }
}
