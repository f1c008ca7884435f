package dev.ranksum.instrument.team;

import dev.ranksum.profile.code.FunctionName;
import dev.ranksum.profile.code.Place;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text beside a process's log: where its code lies, and what the library did not follow. */
final class TeamNotes {
  private static final String ADDRESS = "(\\p{XDigit}{1,15}) ";
  private static final Pattern OBJECT = Pattern.compile("object " + ADDRESS.repeat(3) + "(.+)");
  private static final Pattern NAME =
      Pattern.compile("name " + ADDRESS + ";(.+);([^;]+);([1-9]\\d{0,8});\\d+;;");
  private static final Pattern OFFERED = Pattern.compile("offered (\\d{1,9})");
  private static final String UNFOLLOWED = "unfollowed ";

  private record Code(long end, long base, String file) {}

  private final TreeMap<Long, Code> objects = new TreeMap<>();
  private final Map<Long, Place> names = new HashMap<>();
  private final Set<String> unfollowed = new TreeSet<>();
  private int offered = 1;

  void read(String line) {
    Matcher threads = OFFERED.matcher(line);
    Matcher object = OBJECT.matcher(line);
    Matcher name = NAME.matcher(line);
    if (object.matches()) {
      objects.put(hex(object, 1), new Code(hex(object, 2), hex(object, 3), object.group(4)));
    } else if (name.matches()) {
      names.put(
          hex(name, 1),
          Place.inSource(
              FunctionName.of(name.group(3)), name.group(2), Integer.parseInt(name.group(4))));
    } else if (threads.matches()) {
      offered = Integer.parseInt(threads.group(1));
    } else if (line.startsWith(UNFOLLOWED)) {
      unfollowed.add(line.substring(UNFOLLOWED.length()));
    }
  }

  /** The process's {@code OMP_NUM_THREADS}. */
  int offered() {
    return offered;
  }

  Set<String> unfollowed() {
    return unfollowed;
  }

  /** Empty for an address outside the program's code, as that of a tail call is. */
  Optional<Place> placeOf(long address) {
    Map.Entry<Long, Code> found = objects.floorEntry(address);
    if (found == null || address >= found.getValue().end) {
      return Optional.empty();
    }
    Code code = found.getValue();
    Place name = names.getOrDefault(address, Place.at("", 0));
    return Optional.of(
        new Place(
            code.file,
            address - code.base,
            name.host(),
            name.function(),
            name.file(),
            name.line()));
  }

  private static long hex(Matcher line, int group) {
    return Long.parseLong(line.group(group), 16);
  }
}
