package dev.ranksum.experiment.inspect;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.ranksum.profile.code.FunctionName;
import dev.ranksum.profile.code.Place;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;

/**
 * Looks up addresses with {@code addr2line}, where the case was built. It also knows what was
 * inlined.
 *
 * @param asker gives what a script prints in the side's work folder, however it ends
 */
public record Symbols(IOFunction<String, String> asker) {
  /** The addresses travel in one argument, which Linux limits to 128 kB. */
  private static final int MOST_ADDRESSES = 6000;

  private static final int MOST_OBJECTS = 20;
  private static final Pattern FILE_AND_LINE =
      Pattern.compile("(.*):(\\d{1,9}|\\?)(?: \\(discriminator \\d+\\))?");
  private static final Pattern OF_THE_SYSTEM =
      Pattern.compile("/(usr|lib\\w*)/.*|.*/include/c\\+\\+/.*");

  private static final Pattern EXTENT =
      Pattern.compile("(?m)^(\\p{XDigit}{1,16}) (\\p{XDigit}{1,16}) [TtWw]$");

  private record Extent(long start, long size) {
    boolean holds(long address) {
      return address >= start && address - start < size;
    }
  }

  /** One level of inlining. */
  public record Level(String function, String file, int line) {}

  /** Better places for the heaviest of some places. One that cannot be looked up is left out. */
  public Map<Place, Place> refine(Map<Place, Double> weights) throws IOException {
    Map<Place, Place> better = new HashMap<>();
    unfold(weights).forEach((place, frames) -> better.put(place, frames.get(0)));
    return better;
  }

  /** The same, each followed by the calls that it is inlined into. */
  public Map<Place, List<Place>> unfold(Map<Place, Double> weights) throws IOException {
    Map<String, List<Place>> byObject =
        weights.entrySet().stream()
            .filter(entry -> isWorthALook(entry.getKey()))
            .sorted(Map.Entry.<Place, Double>comparingByValue().reversed())
            .limit(MOST_ADDRESSES)
            .map(Map.Entry::getKey)
            .collect(groupingBy(Place::object, LinkedHashMap::new, Collectors.toList()));
    Map<Place, List<Place>> better = new HashMap<>();
    for (List<Place> places : byObject.values().stream().limit(MOST_OBJECTS).toList()) {
      String addresses =
          places.stream()
              .map(place -> Long.toHexString(place.address()))
              .distinct()
              .collect(joining(" "));
      Map<Long, List<Level>> levels =
          parse(
              asker.apply(
                  "addr2line -a -f -i -C -e "
                      + Shell.quote(places.get(0).object())
                      + " "
                      + addresses));
      places.forEach(
          place ->
              choose(place, levels.getOrDefault(place.address(), List.of()))
                  .ifPresent(found -> better.put(place, found)));
      dropGuesses(places, better);
    }
    return better;
  }

  /**
   * Without debug information, {@code addr2line} gives the nearest symbol before an address. In a
   * stripped object that may be another function's, so the symbol must reach as far as the address.
   */
  private void dropGuesses(List<Place> places, Map<Place, List<Place>> better) throws IOException {
    List<Place> guessed =
        places.stream()
            .filter(place -> better.containsKey(place) && better.get(place).get(0).line() == 0)
            .toList();
    if (guessed.isEmpty()) {
      return;
    }
    String nm = "nm -S --defined-only " + Shell.quote(places.get(0).object());
    List<Extent> functions =
        EXTENT
            .matcher(asker.apply("{ " + nm + "; " + nm + " -D; } | cut -d ' ' -f 1-3"))
            .results()
            .map(
                found ->
                    new Extent(
                        Long.parseUnsignedLong(found.group(1), 16),
                        Long.parseUnsignedLong(found.group(2), 16)))
            .toList();
    guessed.stream()
        .filter(place -> functions.stream().noneMatch(function -> function.holds(place.address())))
        .forEach(better::remove);
  }

  /** A named place without a line has no debug information that could tell more. */
  private static boolean isWorthALook(Place place) {
    return place.address() != 0
        && (place.host().isEmpty()
            || (place.line() > 0 && !OF_THE_SYSTEM.matcher(place.object()).matches()));
  }

  /**
   * Reads what {@code addr2line -a -f -i} prints: the levels of each address, the innermost first.
   */
  public static Map<Long, List<Level>> parse(String output) {
    Map<Long, List<Level>> levels = new HashMap<>();
    List<Level> current = new ArrayList<>();
    for (Iterator<String> lines = output.lines().iterator(); lines.hasNext(); ) {
      String line = lines.next();
      if (line.matches("0x\\p{XDigit}{1,16}")) {
        current = new ArrayList<>();
        levels.put(Long.parseUnsignedLong(line.substring(2), 16), current);
      } else if (!levels.isEmpty() && lines.hasNext()) {
        Matcher place = FILE_AND_LINE.matcher(lines.next());
        boolean known =
            place.matches() && !place.group(2).equals("?") && !place.group(2).equals("0");
        current.add(
            new Level(
                line, known ? place.group(1) : "", known ? Integer.parseInt(place.group(2)) : 0));
      }
    }
    return levels;
  }

  /** The line that matters is the program's own, and not that of an inlined {@code operator[]}. */
  private static Optional<List<Place>> choose(Place place, List<Level> levels) {
    if (levels.isEmpty()
        || levels.get(0).function().equals("??")
        || (place.line() > 0 && levels.get(0).line() != place.line())) {
      return Optional.empty();
    }
    Level outermost = levels.get(levels.size() - 1);
    Level own =
        levels.stream()
            .filter(level -> !OF_THE_SYSTEM.matcher(level.file()).matches())
            .findFirst()
            .orElse(outermost);
    String host =
        place.host().isEmpty()
            ? FunctionName.of(outermost.function(), outermost.file())
            : place.host();
    return Optional.of(
        levels.subList(levels.indexOf(own), levels.size()).stream()
            .map(
                level ->
                    new Place(
                        place.object(),
                        place.address(),
                        host,
                        level.equals(outermost)
                            ? host
                            : FunctionName.of(level.function(), level.file()),
                        level.file(),
                        level.line()))
            .toList());
  }
}
