package dev.ranksum.profile.format.tau;

import dev.ranksum.input.ByteLines;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Numbers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses raw TAU profiles, one after the other, on one thread. It works on bytes and remembers the
 * names that it has seen, since a large run repeats a few hundred names millions of times.
 */
final class TauParser {
  static final Pattern FIRST_LINE =
      Pattern.compile("\\s*(\\d{1,9}) templated_functions(?:_MULTI_(.+?)|(_hw_counters))?\\s*");

  private static final Pattern SECTION =
      Pattern.compile("\\s*(\\d{1,9}) (aggregates|userevents)\\s*");
  private static final String ROOT = ".TAU application";
  private static final int LARGEST = 64 << 20;

  /** Timers do not all stop in the same instant. */
  private static final double SELF_CHECK_SLACK = 0.01;

  /**
   * A timer, or a user event if {@code event} is set. All parsers of a run share one object for
   * each name.
   */
  static final class Name {
    final String region;
    final Measure calls;
    final TauNames.@Nullable Event event;
    Sink.Channel @Nullable [] channels;

    Name(String region, Measure calls, TauNames.@Nullable Event event) {
      this.region = region;
      this.calls = calls;
      this.event = event;
    }
  }

  /**
   * One file.
   *
   * @param values three for each name: calls, exclusive and inclusive; for an event, count, total
   *     and 0
   * @param longest the largest inclusive value
   * @param leftOut the kinds of rows that the parser has passed over so far
   */
  @SuppressWarnings(
      "ArrayRecordComponent") // Made once for each of thousands of files, and never compared.
  record Profile(
      String metric, Name[] names, double[] values, double longest, List<String> leftOut) {}

  /** A name's row in the file that is being read. Rows whose names became equal share one. */
  private static final class Slot {
    final Name name;
    int file = -1;
    int row;

    Slot(Name name) {
      this.name = name;
    }
  }

  /** A name as a file spells it. Its slot is null if its rows are left out. */
  private record Spelling(ByteBuffer bytes, @Nullable Slot slot) {}

  private final Map<String, Name> shared;
  private final IdentityHashMap<Name, Slot> slots = new IdentityHashMap<>();
  private final Map<String, Spelling> spellings = new HashMap<>();
  private final List<Spelling> lastOrder = new ArrayList<>();
  private final Set<String> leftOut = new TreeSet<>();
  private final ByteLines text = new ByteLines();
  private final double[] numbers = new double[5];
  private Name[] names = new Name[64];
  private double[] values = new double[3 * 64];
  private int rows;
  private int rowsRead;
  private int file;

  TauParser(Map<String, Name> shared) {
    this.shared = shared;
  }

  Profile parse(Source source, boolean mainThread) throws IOException {
    text.load(source, LARGEST);
    file++;
    rows = 0;
    rowsRead = 0;
    Matcher first = FIRST_LINE.matcher(text.nextText());
    if (!first.matches()) {
      throw text.error(
          "this is not a raw TAU profile, which starts with \"N templated_functions\".");
    }
    if (!text.next() || !text.startsWith("# Name Calls Subrs Excl Incl ProfileCalls")) {
      throw text.error(
          "the column header is missing or is that of a very old TAU. Profile again with a current TAU.");
    }
    for (int left = Integer.parseInt(first.group(1)); left > 0; left--) {
      readTimer();
    }
    double longest = selfCheck(mainThread);
    if (section("aggregates") != 0) {
      throw text.error("aggregates are not read. Profile again with a current TAU.");
    }
    if (text.next()) {
      text.back();
      readEvents(section("userevents"));
    }
    if (text.next()) {
      throw text.error("there is more after the last section. The file is damaged.");
    }
    String metric =
        first.group(2) != null ? first.group(2) : first.group(3) != null ? "counter" : "TIME";
    return new Profile(
        metric,
        Arrays.copyOf(names, rows),
        Arrays.copyOf(values, 3 * rows),
        longest,
        List.copyOf(leftOut));
  }

  private void readTimer() {
    requireRow();
    int end = text.end();
    int groups = text.byteAt(end - 1) == '"' ? text.lastIndexOf('"', end - 1) : -1;
    boolean grouped = groups > 0 && text.matchesAt(groups - 6, "GROUP=");
    int nameEnd = readNumbers(grouped ? groups - 6 : end);
    if (numbers[4] != 0) {
      throw text.error(
          "the row lists single calls, as only a very old TAU does. Profile again with a current TAU.");
    }
    add(slot(nameEnd, grouped ? groups : end, false), numbers[0], numbers[2], numbers[3]);
  }

  private void readEvents(int count) {
    if (count > 0 && (!text.next() || !text.startsWith("# eventname"))) {
      throw text.error(
          "the header of the user events is missing. The file is cut short or damaged.");
    }
    for (int left = count; left > 0; left--) {
      requireRow();
      add(slot(readNumbers(text.end()), text.end(), true), numbers[0], numbers[0] * numbers[3], 0);
    }
    if (count == 0 && text.next() && !text.startsWith("# eventname")) {
      text.back();
    }
  }

  private void requireRow() {
    if (!text.next() || text.byteAt(text.start()) != '"') {
      throw text.error(
          "there are fewer rows than the file announces. It is cut short: did the program end normally?");
    }
  }

  /**
   * Names may hold anything, so a row is read from its right end. Returns the place of the name's
   * closing quote.
   */
  private int readNumbers(int end) {
    int nameEnd = text.numbersBefore(end, numbers);
    if (nameEnd - 1 <= text.start() || text.byteAt(nameEnd - 1) != '"') {
      throw text.error(
          "the row is not a quoted name and five finite numbers. The file is cut short or damaged.");
    }
    return nameEnd - 1;
  }

  private @Nullable Slot slot(int nameEnd, int groups, boolean event) {
    int start = text.start() + 1;
    int position = rowsRead++;
    if (position < lastOrder.size()) {
      Spelling last = lastOrder.get(position);
      if (text.equalsRange(start, nameEnd, last.bytes().array())
          && (last.slot() == null || (last.slot().name.event != null) == event)) {
        return last.slot();
      }
    }
    String name = text.range(start, nameEnd);
    Spelling spelling =
        spellings.computeIfAbsent(
            (event ? "e" : "t") + name,
            unused ->
                new Spelling(
                    ByteBuffer.wrap(text.copyRange(start, nameEnd)),
                    event ? eventSlot(name) : timerSlot(name, text.range(groups, text.end()))));
    if (spellings.size() > Series.MOST) {
      spellings.clear();
    }
    if (position < lastOrder.size()) {
      lastOrder.set(position, spelling);
    } else {
      lastOrder.add(spelling);
    }
    return spelling.slot();
  }

  private @Nullable Slot timerSlot(String name, String groups) {
    if (TauNames.repeatsTime(name)
        || groups.contains("TAU_CALLPATH")
        || groups.contains("TAU_SAMPLE")
        || groups.contains("TAU_PARAM")) {
      leftOut.add(TauNames.REPEATED_TIMERS);
      return null;
    }
    String region = TauNames.region(name);
    return slotOf(
        "t" + region, new Name(region, TauNames.calls(region, groups.contains("TAU_IO")), null));
  }

  private @Nullable Slot eventSlot(String name) {
    Optional<TauNames.Event> known = TauNames.event(name);
    if (known.isEmpty()) {
      leftOut.add(TauNames.REPEATED_EVENTS);
    }
    return known
        .map(
            event ->
                slotOf("e" + TauNames.region(name), new Name(event.region(), event.count(), event)))
        .orElse(null);
  }

  private Slot slotOf(String key, Name fresh) {
    if (shared.size() > Series.MOST) {
      throw Series.tooMany();
    }
    return slots.computeIfAbsent(shared.computeIfAbsent(key, unused -> fresh), Slot::new);
  }

  private void add(@Nullable Slot slot, double calls, double exclusive, double inclusive) {
    if (slot == null) {
      return;
    }
    if (slot.file != file) {
      if (rows == names.length) {
        names = Arrays.copyOf(names, 2 * rows);
        values = Arrays.copyOf(values, 6 * rows);
      }
      slot.file = file;
      slot.row = rows++;
      names[slot.row] = slot.name;
      Arrays.fill(values, 3 * slot.row, 3 * rows, 0);
    }
    values[3 * slot.row] += calls;
    values[3 * slot.row + 1] += exclusive;
    values[3 * slot.row + 2] += inclusive;
  }

  /** Beneath TAU's own root timer, the exclusive values add up to the root's inclusive one. */
  private double selfCheck(boolean mainThread) {
    double sum = 0;
    double longest = 0;
    double root = -1;
    for (int row = 0; row < rows; row++) {
      sum += values[3 * row + 1];
      longest = Math.max(longest, values[3 * row + 2]);
      root = names[row].region.equals(ROOT) ? values[3 * row + 2] : root;
    }
    if (mainThread && root >= 0 && Math.abs(sum - root) > SELF_CHECK_SLACK * root + rows) {
      throw text.error(
          "the exclusive values add up to "
              + Numbers.exact(sum)
              + ", but "
              + ROOT
              + " took "
              + Numbers.exact(root)
              + ". The file is damaged.");
    }
    return longest;
  }

  private int section(String name) {
    Matcher section = SECTION.matcher(text.nextText());
    if (!section.matches() || !section.group(2).equals(name)) {
      throw text.error("\"N " + name + "\" should follow here. The file is cut short or damaged.");
    }
    return Integer.parseInt(section.group(1));
  }
}
