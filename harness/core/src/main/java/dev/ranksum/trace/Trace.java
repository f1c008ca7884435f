package dev.ranksum.trace;

import static java.util.Objects.requireNonNull;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A SimGrid time-independent trace, in one file or many. Opening it takes a pass, since the number
 * of ranks and the dialect decide how a line reads.
 *
 * @param untagged whether it is from SimGrid 3.19 or before, whose messages have no tags
 * @param notes what had to be assumed
 */
public record Trace(List<Source> files, int ranks, boolean untagged, List<String> notes) {
  private static final Pattern FIRST_ACTION =
      Pattern.compile(
          "\\s*\\d{1,7}[ \\t]+(?i:init(?:[ \\t]+\\S+)?|compute[ \\t]+[\\d.eE+]+|barrier|finalize)\\s*");

  public static boolean isAction(String line) {
    return line.length() < 60 && FIRST_ACTION.matcher(line).matches();
  }

  /** Whether a file starts with the path of another, as an index of trace files does. */
  public static boolean isIndex(Source source) throws IOException {
    try (Lines lines = new Lines(source)) {
      String line = lines.next();
      return line != null
          && !line.isBlank()
          && line.length() < 4096
          && line.indexOf('\0') < 0
          && locate(line.strip(), source).isPresent();
    }
  }

  /**
   * Surveys trace files, or index files that list them.
   *
   * @param knownRanks 0 to take the number from the trace
   */
  public static Trace open(List<Source> sources, int knownRanks) throws IOException {
    Map<Path, Source> files = new LinkedHashMap<>();
    for (Source source : sources) {
      for (Source file : listedBy(source)) {
        files.putIfAbsent(file.path().toRealPath(), file);
      }
    }
    TraceSurvey survey = new TraceSurvey();
    for (Source file : files.values()) {
      TraceLines.scan(file, survey::add);
    }
    return survey.conclude(List.copyOf(files.values()), sources.get(0), knownRanks);
  }

  /** Gives each action in today's dialect. Order matters within a rank only. */
  public void forEach(Consumer<TraceAction> consumer) throws IOException {
    forEach(
        consumer,
        fault -> {
          throw fault;
        });
  }

  /** Gives each action, and goes on past one that cannot be read or that the consumer refuses. */
  void forEach(Consumer<TraceAction> consumer, Consumer<CaseFailure> faults) throws IOException {
    Map<Integer, Deque<List<String>>> openRequests = new HashMap<>();
    for (Source file : files) {
      TraceLines.scan(
          file,
          action -> {
            try {
              consumer.accept(
                  checked(
                      untagged
                          ? withTags(
                              action,
                              openRequests.computeIfAbsent(
                                  action.rank(), unused -> new ArrayDeque<>()))
                          : action));
            } catch (CaseFailure fault) {
              faults.accept(fault);
            }
          });
    }
  }

  private TraceAction checked(TraceAction action) {
    TraceAction.Verb verb = action.verb();
    int count = action.arguments().size();
    if (verb != null
        && (count < verb.fewestArguments(ranks) || count > verb.mostArguments(ranks))) {
      int fewest = verb.fewestArguments(ranks);
      int most = verb.mostArguments(ranks);
      throw action.error(
          action.name()
              + " has "
              + Words.count(count, "argument")
              + ", but with "
              + Words.count(ranks, "rank")
              + " it takes "
              + (fewest == most ? fewest : fewest + " to " + most)
              + ".");
    }
    return action;
  }

  /** The old dialect's {@code wait} and {@code test} meant the newest open request. */
  private static TraceAction withTags(TraceAction action, Deque<List<String>> open) {
    TraceAction.Verb verb = action.verb();
    List<String> arguments = new ArrayList<>(action.arguments());
    String own = Integer.toString(action.rank());
    if (verb != null && verb.isPointToPoint() && !arguments.isEmpty()) {
      arguments.add(1, "0");
      if (verb == TraceAction.Verb.ISEND || verb == TraceAction.Verb.IRECV) {
        open.push(
            verb == TraceAction.Verb.ISEND
                ? List.of(own, arguments.get(0), "0")
                : List.of(arguments.get(0), own, "0"));
      }
    } else if (verb == TraceAction.Verb.WAIT || verb == TraceAction.Verb.TEST) {
      if (open.isEmpty()) {
        throw action.error(action.name() + " has no open request.");
      }
      arguments = verb == TraceAction.Verb.WAIT ? open.pop() : open.element();
    } else if (verb == TraceAction.Verb.WAITALL) {
      open.clear();
    }
    return new TraceAction(
        action.rank(),
        verb,
        action.name(),
        new Arguments(arguments),
        action.source(),
        action.line());
  }

  /** The files that an index lists, or the file itself if it is a trace. */
  private static List<Source> listedBy(Source source) throws IOException {
    List<Source> listed = new ArrayList<>();
    try (Lines lines = new Lines(source)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        String entry = line.strip();
        if (entry.isEmpty() || entry.startsWith("#")) {
          continue;
        }
        boolean startsWithRank = Lines.withPlainBlanks(entry).matches("\\d+(\\s.*)?");
        if (listed.isEmpty() && (startsWithRank || entry.indexOf('\0') >= 0)) {
          break;
        }
        Path file =
            locate(entry, source)
                .orElseThrow(
                    () ->
                        lines.error(
                            Words.quoted(entry)
                                + " is neither an action nor a trace file that this index could list."));
        listed.add(new Source(file, entry));
      }
    }
    return listed.isEmpty() ? List.of(source) : listed;
  }

  /**
   * SimGrid starts an index's paths from its working directory, which is mostly the index's folder
   * or the one above.
   */
  private static Optional<Path> locate(String entry, Source index) {
    Path folder = requireNonNull(index.path().toAbsolutePath().getParent());
    try {
      return Stream.of(folder.resolve(entry), folder.resolve("..").resolve(entry).normalize())
          .filter(Files::isRegularFile)
          .findFirst();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
