package dev.ranksum.experiment.side;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.experiment.inspect.SourceFiles;
import dev.ranksum.experiment.inspect.Symbols;
import dev.ranksum.files.Text;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.profile.code.FunctionName;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the places of a profile their functions, lines and source text. */
record PlaceFinder(CaseSteps steps, BuildHost host) {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final int MOST_FILES = 200;

  List<Located> resolve(List<Located> all) throws IOException {
    Map<Place, Double> weights = new HashMap<>();
    all.forEach(
        located ->
            located.costs().forEach((place, value) -> weights.merge(place, value, Double::sum)));
    Map<Place, Place> better = new Symbols(this::ask).refine(weights);
    Map<String, Double> files = new HashMap<>();
    weights.forEach(
        (place, value) ->
            files.merge(better.getOrDefault(place, place).file(), value, Double::sum));
    files.remove("");
    SourceFiles finder = new SourceFiles(steps.wanted(), host.folders().source());
    Map<String, Located.SourceFile> sources = new HashMap<>();
    for (String file :
        files.entrySet().stream()
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .limit(MOST_FILES)
            .map(Map.Entry::getKey)
            .toList()) {
      finder.behind(file).ifPresent(source -> sources.put(file, source));
    }
    return all.stream()
        .map(
            located ->
                new Located(
                    located.key(),
                    located.costs().entrySet().stream()
                        .collect(
                            toMap(
                                cost -> better.getOrDefault(cost.getKey(), named(cost.getKey())),
                                Map.Entry::getValue,
                                Double::sum)),
                    located.calls(),
                    sources,
                    List.of()))
        .toList();
  }

  /** In a stripped program, an address has only its object for a name. */
  private static Place named(Place place) {
    String name = FunctionName.unnamedIn(place.object());
    return place.host().isEmpty()
        ? new Place(place.object(), place.address(), name, name, "", 0)
        : place;
  }

  private String ask(String script) throws IOException {
    return Text.read(host.ask(steps.inquiry(script, TIMEOUT)).stdout());
  }
}
