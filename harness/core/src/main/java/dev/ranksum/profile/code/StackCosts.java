package dev.ranksum.profile.code;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Origin;
import dev.ranksum.model.code.SourceName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns whole stacks, whose places are known, into costs by line and into a call tree. */
public final class StackCosts {
  /** A narrower frame could not be seen. */
  private static final double LEAST_SHARE = 0.002;

  /** One caller stands for a line from this share of it on. */
  private static final double NEARLY_ALL = 0.8;

  private static final Place NOWHERE =
      Place.inSource("(unnamed, outside the program's own code)", "", 0);
  private static final Pattern INSTALLED =
      Pattern.compile("/(usr|lib\\w*)/.*|.*/(site|dist)-packages/.*");
  private static final Pattern OF_THE_LANGUAGE =
      Pattern.compile("([^<(]* )?(std|__gnu_cxx|Kokkos)::.*");

  /** Many projects have a copy of Kokkos among their own sources. */
  private static final Pattern OF_KOKKOS = Pattern.compile("(.*/)?Kokkos(Exp)?_\\w+\\.[ch]pp");

  private StackCosts() {}

  /** Each stack then begins with the frame that is charged. */
  public static Located charge(
      Located located,
      Function<Place, List<Place>> known,
      Map<String, Located.SourceFile> sources) {
    List<StackCost> stacks = new ArrayList<>();
    Map<Place, Double> costs = new HashMap<>();
    for (StackCost cost : located.stacks()) {
      List<Place> own =
          fromItsOwnFrame(cost.stack().stream().map(known).flatMap(List::stream).toList(), sources);
      stacks.add(new StackCost(own, cost.value(), cost.grows()));
      costs.merge(own.get(0), cost.value(), Double::sum);
    }
    return new Located(
        located.key(),
        costs,
        Map.of(),
        sources,
        treeOf(stacks),
        stacks,
        located.course(),
        located.files(),
        located.path());
  }

  /** Without debug information, a program's function is all that can be named. */
  private static List<Place> fromItsOwnFrame(
      List<Place> stack, Map<String, Located.SourceFile> sources) {
    Predicate<Place> isWrittenByHand =
        place ->
            !OF_THE_LANGUAGE.matcher(place.function()).matches()
                && !INSTALLED.matcher(place.file()).matches();
    return Stream.<Predicate<Place>>of(
            place ->
                sources.containsKey(place.file()) && !OF_KOKKOS.matcher(place.file()).matches(),
            isWrittenByHand.and(place -> !INSTALLED.matcher(place.object()).matches()),
            isWrittenByHand,
            place -> true)
        .flatMap(isOwn -> stack.stream().filter(isOwn).limit(1))
        .findFirst()
        .map(own -> stack.subList(stack.indexOf(own), stack.size()))
        .orElse(List.of(NOWHERE));
  }

  private static List<Breakdown.Frame> treeOf(List<StackCost> stacks) {
    List<Breakdown.Frame> frames = new ArrayList<>();
    addFrames(stacks, 0, LEAST_SHARE * sumOf(stacks), frames);
    return frames;
  }

  private static void addFrames(
      List<StackCost> stacks, int depth, double least, List<Breakdown.Frame> frames) {
    stacks.stream()
        .filter(cost -> cost.stack().size() > depth)
        .collect(
            groupingBy(
                cost -> cost.stack().get(cost.stack().size() - 1 - depth).function(),
                TreeMap::new,
                toList()))
        .forEach(
            (function, beneath) -> {
              if (sumOf(beneath) > least) {
                frames.add(new Breakdown.Frame(depth, Breakdowns.name(function), sumOf(beneath)));
                addFrames(beneath, depth + 1, least, frames);
              }
            });
  }

  /** Those of the lines of some functions. */
  static List<Origin> origins(Located located, Set<String> functions) {
    return located.stacks().stream()
        .filter(
            cost ->
                !cost.stack().isEmpty()
                    && functions.contains(Breakdowns.name(cost.stack().get(0).function())))
        .collect(groupingBy(cost -> lineOf(cost.stack().get(0))))
        .entrySet()
        .stream()
        .map(line -> originOf(line.getKey(), line.getValue(), located))
        .filter(origin -> origin.growing() > 0 || !origin.caller().isEmpty())
        .sorted(Comparator.comparing(Origin::function).thenComparing(Origin::mark))
        .toList();
  }

  private static Origin originOf(Place line, List<StackCost> stacks, Located located) {
    Optional<Place> caller =
        leadingCaller(stacks, StackCosts::lineOf, located)
            .or(
                () ->
                    leadingCaller(
                        stacks, one -> Place.inSource(one.function(), one.file(), 0), located));
    return new Origin(
        Breakdowns.name(line.function()),
        line.line() > 0 ? lineIn(line, located).mark() : "",
        sumOf(stacks.stream().filter(StackCost::grows).toList()),
        caller
            .map(
                one ->
                    (one.line() > 0 ? "at " + lineIn(one, located).place() + " in " : "in ")
                        + SourceName.of(Breakdowns.name(one.function()), one.file()))
            .orElse(""));
  }

  /**
   * The one that nearly all comes through, where callers are told apart by their lines or their
   * functions.
   */
  private static Optional<Place> leadingCaller(
      List<StackCost> stacks, UnaryOperator<Place> identity, Located located) {
    return stacks.stream()
        .filter(
            cost ->
                cost.stack().size() > 1
                    && located.sources().containsKey(cost.stack().get(1).file()))
        .collect(groupingBy(cost -> identity.apply(cost.stack().get(1))))
        .entrySet()
        .stream()
        .filter(one -> sumOf(one.getValue()) >= NEARLY_ALL * sumOf(stacks))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static Place lineOf(Place place) {
    return Place.inSource(place.function(), place.file(), place.line());
  }

  private static CodeLine lineIn(Place place, Located located) {
    return Breakdowns.line(
        located.sources().get(place.file()), place.file(), place.line(), 0, false);
  }

  private static double sumOf(List<StackCost> stacks) {
    return stacks.stream().mapToDouble(StackCost::value).sum();
  }
}
