package dev.ranksum.instrument.preload;

import dev.ranksum.input.Lines;
import dev.ranksum.instrument.CallPlaces;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record of one process that has ended, as an instrument reads it. */
public final class ProcessRecord {
  private static final Pattern PLACE =
      Pattern.compile("place (\\p{XDigit}{1,16}) (.+)", Pattern.DOTALL);
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

  private final ProcessHead head;
  private final Lines lines;
  private final List<Place> places = new ArrayList<>();
  private final Map<Long, List<Place>> stacks = new HashMap<>();

  ProcessRecord(ProcessHead head, Lines lines) {
    this.head = head;
    this.lines = lines;
  }

  /** 0 outside an MPI job. Several processes may have one rank. */
  public int rank() {
    return head.rank();
  }

  public boolean isPython() {
    return head.isPython();
  }

  /** The next line that the instrument's own report has written, or null at the end. */
  public @Nullable String next() throws IOException {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (line.startsWith("place ")) {
        addPlace(line);
      } else if (line.startsWith("stack ")) {
        addStack(numbersOf(line, 1));
      } else if (!ProcessHead.isOwn(line)) {
        return line;
      }
    }
    return null;
  }

  /** The whole numbers that follow a line's first word, of which it must have at least some. */
  public long[] numbersOf(String line, int fewest) {
    List<String> words = Stream.of(line.split(" ", -1)).skip(1).toList();
    if (words.size() < fewest || !words.stream().allMatch(word -> NUMBER.matcher(word).matches())) {
      throw damaged();
    }
    return words.stream().mapToLong(Long::parseLong).toArray();
  }

  /** The stack that has a number in this record, the innermost frame first. */
  public List<Place> stack(long number) {
    return Optional.ofNullable(stacks.get(number)).orElseThrow(this::damaged);
  }

  /** The error for the line that was read last. */
  public CaseFailure damaged() {
    return lines.error("this line of the record is damaged.");
  }

  private void addPlace(String line) {
    Matcher place = PLACE.matcher(line);
    if (!place.matches()) {
      throw damaged();
    }
    places.add(CallPlaces.of(place.group(2), Long.parseUnsignedLong(place.group(1), 16)));
  }

  private void addStack(long[] numbers) {
    List<Place> stack = new ArrayList<>();
    for (int i = 1; i < numbers.length; i++) {
      if (numbers[i] < 1 || numbers[i] > places.size()) {
        throw damaged();
      }
      stack.add(places.get((int) numbers[i] - 1));
    }
    stacks.put(numbers[0], List.copyOf(stack));
  }
}
