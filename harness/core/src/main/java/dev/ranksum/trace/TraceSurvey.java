package dev.ranksum.trace;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The first pass over a trace, which finds its ranks and its dialect. */
final class TraceSurvey {
  private static final Pattern OLD_TYPE = Pattern.compile("[0-6]");

  private final Map<Integer, Source> fileOfRank = new HashMap<>();
  private final Map<Integer, TraceAction> unfinished = new TreeMap<>();
  private @Nullable TraceAction old;
  private @Nullable TraceAction current;
  private @Nullable TraceAction ambiguous;
  private @Nullable TraceAction needsRanks;

  void add(TraceAction action) {
    Source first = fileOfRank.putIfAbsent(action.rank(), action.source());
    if (first != null && !first.equals(action.source())) {
      throw action.error(
          "it has actions in "
              + first.name()
              + " too, so these are two traces. Give the files of one.");
    }
    TraceAction.Verb verb = action.verb();
    int count = action.arguments().size();
    if (verb == TraceAction.Verb.FINALIZE) {
      unfinished.remove(action.rank());
    } else if (verb == TraceAction.Verb.INIT || unfinished.containsKey(action.rank())) {
      unfinished.put(action.rank(), action);
    }
    boolean message = verb != null && verb.isPointToPoint();
    boolean completion = verb == TraceAction.Verb.WAIT || verb == TraceAction.Verb.TEST;
    if ((message && count == 2) || (completion && count == 0)) {
      old = requireNonNullElse(old, action);
    } else if ((message && count == 4) || (completion && count == 3)) {
      current = requireNonNullElse(current, action);
    } else if (message && count == 3 && OLD_TYPE.matcher(action.arguments().get(2)).matches()) {
      ambiguous = requireNonNullElse(ambiguous, action);
    } else if (message && count == 3) {
      // The old dialect has a type here, and only those from 0 to 6.
      current = requireNonNullElse(current, action);
    } else if (verb != null && verb.needsRanks()) {
      needsRanks = requireNonNullElse(needsRanks, action);
    }
  }

  Trace conclude(List<Source> files, Source first, int knownRanks) {
    if (fileOfRank.isEmpty()) {
      throw first.error(1, "the trace has no actions.");
    }
    for (TraceAction last : unfinished.values()) {
      throw last.error("its actions end here, without finalize. The trace is cut short.");
    }
    if (old != null && current != null) {
      throw old.error(
          old.name()
              + " has too few arguments for the dialect with tags, which "
              + current.source().name()
              + ":"
              + current.line()
              + " is in.");
    }
    if (fileOfRank.size() == 1 && knownRanks == 0 && needsRanks != null) {
      throw needsRanks.error(
          "the size of "
              + needsRanks.name()
              + " depends on the number of ranks, which one rank's file does not show. Give all files, or set ranks.");
    }
    Ranks.requireAll(
        fileOfRank.keySet().stream().mapToInt(Integer::intValue),
        fileOfRank.size() == 1 ? 0 : knownRanks,
        first);
    List<String> notes =
        old == null && current == null && ambiguous != null
            ? List.of(
                ambiguous.source().name()
                    + ":"
                    + ambiguous.line()
                    + ": this could be the old dialect's \"peer count type\". It is read as \"peer tag count\".")
            : List.of();
    return new Trace(
        files, Math.max(knownRanks, Collections.max(fileOfRank.keySet()) + 1), old != null, notes);
  }
}
