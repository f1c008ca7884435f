package dev.ranksum.experiment.side;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;

import dev.ranksum.experiment.diagnosis.Frame;
import dev.ranksum.experiment.inspect.SourceFiles;
import dev.ranksum.experiment.inspect.Symbols;
import dev.ranksum.experiment.reach.Workbench;
import dev.ranksum.files.Text;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.FoundDefects;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import dev.ranksum.profile.code.StackCost;
import dev.ranksum.profile.code.StackCosts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gives the places of a profile their functions, lines and source text. */
record PlaceFinder(CaseSteps steps, BuildHost host) implements Frame.Finder {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final int MOST_FILES = 200;

  List<Located> resolve(List<Located> all) throws IOException {
    Map<Boolean, List<Located>> hasCosts =
        all.stream()
            .collect(partitioningBy(one -> one.stacks().isEmpty() && one.course().isEmpty()));
    return Stream.concat(
            byPlace(requireNonNull(hasCosts.get(true))).stream(),
            byStack(requireNonNull(hasCosts.get(false))).stream())
        .toList();
  }

  private List<Located> byStack(List<Located> all) throws IOException {
    Map<Place, Double> weights = new HashMap<>();
    for (Located located : all) {
      double total = located.stacks().stream().mapToDouble(StackCost::value).sum();
      for (StackCost cost : located.stacks()) {
        cost.stack().forEach(place -> weights.merge(place, cost.value() / total, Double::sum));
      }
    }
    Map<Place, List<Place>> better = new Symbols(this::ask).unfold(weights);
    Function<Place, List<Place>> known =
        place -> better.getOrDefault(place, List.of(place.named()));
    Map<String, Located.SourceFile> sources =
        sourcesOf(
            weights.keySet().stream().map(known).flatMap(List::stream).map(Place::file).distinct());
    return all.stream().map(located -> StackCosts.charge(located, known, sources)).toList();
  }

  private List<Located> byPlace(List<Located> all) throws IOException {
    Map<Place, Double> weights = new HashMap<>();
    all.forEach(
        located ->
            located.costs().forEach((place, value) -> weights.merge(place, value, Double::sum)));
    Map<Place, Place> better = new Symbols(this::ask).refine(weights);
    Map<String, Double> files = new HashMap<>();
    weights.forEach(
        (place, value) ->
            files.merge(better.getOrDefault(place, place).file(), value, Double::sum));
    Map<String, Located.SourceFile> sources =
        sourcesOf(
            files.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MOST_FILES)
                .map(Map.Entry::getKey));
    return all.stream()
        .map(
            located ->
                new Located(
                    located.key(),
                    located.costs().entrySet().stream()
                        .collect(
                            toMap(
                                cost -> better.getOrDefault(cost.getKey(), cost.getKey().named()),
                                Map.Entry::getValue,
                                Double::sum)),
                    located.calls(),
                    sources,
                    List.of()))
        .toList();
  }

  /** Every file is looked for, since a baseline knows a defect by its text. */
  FoundDefects resolve(FoundDefects found) throws IOException {
    Map<Place, Double> weights = new HashMap<>();
    for (DefectReport.Site site : found.reports().stream().flatMap(DefectReport::sites).toList()) {
      // Where not all can be looked up, the outermost callers matter least.
      for (int depth = 0; depth < site.stack().size(); depth++) {
        weights.merge(site.stack().get(depth), 1.0 / (1 + depth), Math::max);
      }
    }
    // Valgrind names its frames itself, and their addresses are not those of the file.
    Map<Place, Double> unnamed = new HashMap<>(weights);
    unnamed.keySet().removeIf(place -> !place.host().isEmpty());
    Map<Place, List<Place>> better = new Symbols(this::ask).unfold(unnamed);
    Function<Place, List<Place>> known = place -> better.getOrDefault(place, List.of(place));
    return new FoundDefects(
        found.reports().stream().map(report -> report.with(known)).toList(),
        sourcesOf(
            weights.keySet().stream()
                .map(known)
                .flatMap(List::stream)
                .map(Place::file)
                .distinct()));
  }

  @Override
  public Map<Place, Frame> frames(Map<Place, Double> weights) throws IOException {
    Map<Place, Place> better = new Symbols(this::ask).refine(weights);
    UnaryOperator<Place> known = place -> better.getOrDefault(place, place.named());
    Map<String, Located.SourceFile> sources =
        sourcesOf(weights.keySet().stream().map(known).map(Place::file).distinct());
    return weights.keySet().stream()
        .collect(
            toMap(
                place -> place,
                known.andThen(
                    place ->
                        new Frame(
                            place,
                            Optional.ofNullable(sources.get(place.file()))
                                .map(Located.SourceFile::name)))));
  }

  private Map<String, Located.SourceFile> sourcesOf(Stream<String> files) throws IOException {
    SourceFiles finder = sourceFiles();
    Map<String, Located.SourceFile> sources = new HashMap<>();
    for (String file : files.filter(name -> !name.isEmpty()).toList()) {
      finder.behind(file).ifPresent(source -> sources.put(file, source));
    }
    return sources;
  }

  Workbench workbench() {
    Folders folders = host.folders();
    return new Workbench(
        this::outputOf,
        sourceFiles(),
        Stream.concat(
                Stream.of(folders.source(), folders.work()),
                steps.wanted().preparation().uses().stream()
                    .map(build -> folders.ofSharedBuild(build.name())))
            .toList());
  }

  private SourceFiles sourceFiles() {
    return new SourceFiles(steps.wanted(), host.folders().source());
  }

  private String ask(String script) throws IOException {
    return Text.read(outputOf(script));
  }

  private Path outputOf(String script) throws IOException {
    return host.ask(steps.inquiry(script, TIMEOUT)).stdout();
  }
}
