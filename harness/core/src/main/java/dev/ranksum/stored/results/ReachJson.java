package dev.ranksum.stored.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ranksum.model.review.Reach;
import dev.ranksum.model.review.Reach.State;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A review's {@code changed_lines}. The first five numbers follow from the {@code files}. */
record ReachJson(
    long code,
    long ran,
    long notRun,
    long absent,
    long unknown,
    int removed,
    List<SourceJson> files,
    List<String> otherFiles,
    int cases,
    int launched,
    List<UncountedJson> uncounted) {
  record SourceJson(
      String file,
      List<Integer> ran,
      List<Integer> notRun,
      List<Integer> absent,
      List<Integer> unknown,
      List<Integer> noCode,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<Integer, String> texts) {
    static SourceJson of(Reach.Source of) {
      return new SourceJson(
          of.name(),
          of.linesThatAre(State.RAN),
          of.linesThatAre(State.NOT_RUN),
          of.linesThatAre(State.ABSENT),
          of.linesThatAre(State.UNKNOWN),
          of.linesThatAre(State.NO_CODE),
          of.texts());
    }

    Reach.Source toModel() {
      SortedMap<Integer, State> lines = new TreeMap<>();
      Map.of(
              State.RAN, ran,
              State.NOT_RUN, notRun,
              State.ABSENT, absent,
              State.UNKNOWN, unknown,
              State.NO_CODE, noCode)
          .forEach(
              (state, numbers) -> numbers.forEach(line -> lines.merge(line, state, State::or)));
      return new Reach.Source(file, lines, new TreeMap<>(texts));
    }
  }

  record UncountedJson(@JsonProperty("case") String caseId, Reach.Why why) {}

  static ReachJson of(Reach of) {
    return new ReachJson(
        of.linesOfCode(),
        of.count(State.RAN),
        of.count(State.NOT_RUN),
        of.count(State.ABSENT),
        of.count(State.UNKNOWN),
        of.removed(),
        of.files().stream().map(SourceJson::of).toList(),
        of.otherFiles(),
        of.cases(),
        of.launched(),
        of.uncounted().stream().map(one -> new UncountedJson(one.caseId(), one.why())).toList());
  }

  Reach toModel() {
    return new Reach(
        files.stream().map(SourceJson::toModel).toList(),
        removed,
        otherFiles,
        cases,
        launched,
        uncounted.stream().map(one -> new Reach.Uncounted(one.caseId(), one.why())).toList());
  }
}
