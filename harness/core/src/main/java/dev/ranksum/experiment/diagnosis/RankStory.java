package dev.ranksum.experiment.diagnosis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Says where ranks are. Those in one place are a group, and the smallest groups come first. */
record RankStory(Stacks stacks) {
  private static final int MOST_GROUPS = 6;
  private static final int MOST_STACKS = 20;
  private static final int MOST_AWAITED = 3;
  private static final int MOST_EXAMPLES = 2;
  private static final int MOST_CALLERS = 2;

  /** Beyond so many kinds of message in one place, a tag is just a rank's number. */
  private static final int MOST_KINDS = 3;

  private static final Map<String, String> SIGNALS =
      Map.of(
          "SIGSEGV", "SIGSEGV (segmentation fault)",
          "overflow", "SIGSEGV (stack overflow)",
          "SIGBUS", "SIGBUS (bus error)",
          "SIGFPE", "SIGFPE (arithmetic fault)",
          "SIGILL", "SIGILL (illegal instruction)",
          "SIGABRT", "SIGABRT (abort)");

  /** The records come in the order of their ranks. */
  List<List<RankRecord>> groups(List<RankRecord> records) {
    return oddFirst(
        split(records, one -> List.of(predicate(one, false), where(one))).stream()
            .flatMap(
                group -> {
                  List<List<RankRecord>> kinds =
                      split(
                          group,
                          one ->
                              one.awaited().stream().map(RankRecord.Awaited::withoutPeer).toList());
                  return kinds.size() <= MOST_KINDS ? kinds.stream() : Stream.of(group);
                }));
  }

  private static List<List<RankRecord>> split(
      List<RankRecord> records, Function<RankRecord, Object> key) {
    return List.copyOf(
        records.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values());
  }

  private static List<List<RankRecord>> oddFirst(Stream<List<RankRecord>> groups) {
    return groups
        .sorted(
            Comparator.comparing((List<RankRecord> group) -> !group.get(0).hasFailed())
                .thenComparing(List::size)
                .thenComparing(group -> group.get(0).rank()))
        .toList();
  }

  /** Of many groups, it tells the smallest and the largest. */
  String places(List<RankRecord> records) {
    List<List<RankRecord>> groups = groups(records);
    if (groups.size() <= MOST_GROUPS) {
      return groups.stream().map(this::clause).collect(joining("; "));
    }
    List<List<RankRecord>> rest = groups.subList(MOST_GROUPS - 2, groups.size() - 1);
    return Stream.concat(
                groups.stream().limit(MOST_GROUPS - 2), Stream.of(groups.get(groups.size() - 1)))
            .map(this::clause)
            .collect(joining("; "))
        + "; "
        + Words.count(rest.stream().mapToInt(List::size).sum(), "more rank")
        + " are in "
        + rest.size()
        + " other places";
  }

  private String clause(List<RankRecord> group) {
    RankRecord first = group.get(0);
    String start = ranks(group) + " " + predicate(first, group.size() > 1);
    String place = where(first);
    if (group.stream().map(RankStory::awaited).distinct().count() > 1) {
      return start
          + place
          + group.stream()
              .limit(MOST_EXAMPLES)
              .map(one -> "rank " + one.rank() + " " + awaited(one))
              .collect(joining("; ", group.size() > MOST_EXAMPLES ? " (such as " : " (", ")"));
    }
    String awaited = awaited(first);
    return awaited.isEmpty()
        ? start + place
        : start + " " + awaited + (place.isEmpty() ? "" : "," + place);
  }

  /** A rank's failure, with the nearest of its callers. */
  String failure(RankRecord record) {
    return "rank "
        + record.rank()
        + " "
        + predicate(record, false)
        + stacks.own(record).stream()
            .map(Frame::whereWithFunction)
            .distinct()
            .limit(1 + MOST_CALLERS)
            .map(place -> " " + place)
            .collect(joining(", called"));
  }

  /** Each stack once, under the ranks that have it. */
  List<String> stacksOf(List<RankRecord> records) {
    List<List<RankRecord>> groups =
        oddFirst(split(records, one -> List.of(predicate(one, false), stacks.lines(one))).stream());
    List<String> lines = new ArrayList<>();
    for (List<RankRecord> group : groups.subList(0, Math.min(groups.size(), MOST_STACKS))) {
      lines.add(clause(group));
      stacks.lines(group.get(0)).forEach(line -> lines.add("    " + line));
    }
    if (groups.size() > MOST_STACKS) {
      lines.add("and " + Words.count(groups.size() - MOST_STACKS, "more stack"));
    }
    return lines;
  }

  private String where(RankRecord record) {
    return stacks
        .innermost(record)
        .map(frame -> " " + (record.call().isEmpty() ? frame.whereWithFunction() : frame.where()))
        .orElse("");
  }

  private static String ranks(List<RankRecord> group) {
    return Words.ranks(group.stream().map(RankRecord::rank).toList());
  }

  private static String awaited(RankRecord record) {
    List<String> all = record.awaited().stream().map(RankRecord.Awaited::text).toList();
    boolean isOfRequests = record.awaited().stream().anyMatch(one -> !one.request().equals("-"));
    return (isOfRequests ? "for " : "")
        + all.stream().limit(MOST_AWAITED).collect(joining(" and "))
        + (all.size() > MOST_AWAITED ? " and " + (all.size() - MOST_AWAITED) + " more" : "");
  }

  private static String predicate(RankRecord record, boolean plural) {
    String within = record.call().isEmpty() ? "" : " in " + record.call();
    if (record.isEndedByMpi()) {
      return "met " + (record.error().isEmpty() ? "a fatal error" : record.error()) + within;
    }
    if (record.hasFailed()) {
      return switch (record.event()) {
        case "abort" -> "called MPI_Abort with code " + record.code();
        case "exit" -> "exited with code " + record.code() + " before MPI_Finalize";
        default -> "got " + SIGNALS.getOrDefault(record.event(), record.event()) + within;
      };
    }
    String ending = plural ? "" : "s";
    return switch (record.call().equals("MPI_Finalize") ? "waits" : record.doing()) {
      case "waits" -> "wait" + ending + within;
      case "polls" -> "poll" + ending + " with " + record.call();
      case "computes" -> "compute" + ending;
      case "sleeps" -> "sleep" + ending + " outside MPI";
      default -> (plural ? "are" : "is") + (within.isEmpty() ? " running" : within);
    };
  }
}
