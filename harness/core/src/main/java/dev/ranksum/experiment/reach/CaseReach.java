package dev.ranksum.experiment.reach;

import dev.ranksum.experiment.outline.Language;
import dev.ranksum.experiment.outline.Outline.Content;
import dev.ranksum.model.review.Reach.State;
import dev.ranksum.model.review.Reach.Why;
import dev.ranksum.profile.code.Executed;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/**
 * What one case has run of each changed file.
 *
 * @param objects those that it ran and that may have code of the project, by path
 * @param scripts the changed files behind the paths of its Python
 */
record CaseReach(
    Executed executed,
    Map<String, ObjectLines> objects,
    ChangedCode.Matches scripts,
    Workbench bench) {
  private static final Pattern DRIVES_A_GPU =
      Pattern.compile(".*/lib(cuda|amdhip64|hsa-runtime64|ze_loader|OpenCL)\\.so[.\\d]*");

  /**
   * The state of each line of a file.
   *
   * @param why the cause, should any be unknown
   */
  record OfFile(IntFunction<State> states, Why why) {
    /** For a case of which nothing is known. */
    static OfFile unknown(ChangedFile file, Why why) {
      return new OfFile(
          line -> file.outline().of(line) == Content.STATEMENT ? State.UNKNOWN : State.NO_CODE,
          why);
    }

    /** With the lines in doubt that would be in some states. */
    private OfFile doubting(Why cause, State... doubtful) {
      List<State> these = List.of(doubtful);
      return new OfFile(
          line -> {
            State state = states.apply(line);
            return these.contains(state) ? State.UNKNOWN : state;
          },
          cause);
    }
  }

  OfFile of(ChangedFile file) {
    return file.language() == Language.PYTHON ? ofScript(file) : ofCompiled(file);
  }

  private OfFile ofScript(ChangedFile file) {
    BitSet ran = new BitSet();
    executed.python().entrySet().stream()
        .filter(script -> file.name().equals(scripts.files().get(script.getKey())))
        .forEach(script -> ran.or(script.getValue()));
    State missed = ran.isEmpty() ? State.ABSENT : State.NOT_RUN;
    OfFile known =
        new OfFile(
            line ->
                file.outline().of(line) != Content.STATEMENT
                    ? State.NO_CODE
                    : file.outline().isInAPartWith(line, ran) ? State.RAN : missed,
            Why.UNTRACED_PYTHON);
    if (executed.hasUntracedPython()) {
      return known.doubting(Why.UNTRACED_PYTHON, missed);
    }
    // What pytest calls around a test is not counted.
    if (FilenameUtils.getName(file.name()).equals("conftest.py")) {
      return known.doubting(Why.OUTSIDE_THE_COUNT, State.NOT_RUN);
    }
    return scripts.doubted().contains(file.name())
        ? known.doubting(Why.EDITED_COPY, State.ABSENT)
        : known;
  }

  private OfFile ofCompiled(ChangedFile file) {
    BitSet built = new BitSet();
    BitSet withCode = new BitSet();
    BitSet ran = new BitSet();
    objects.forEach(
        (object, lines) -> {
          for (LineTable.Compiled copy : lines.files().getOrDefault(file.name(), List.of())) {
            built.or(copy.lines());
            copy.rows().stream()
                .filter(LineTable.Row::hasCode)
                .forEach(row -> withCode.set(row.line()));
            ran.or(linesThatRan(object, copy.rows()));
          }
        });
    OfFile known =
        new OfFile(line -> stateOf(file, line, built, withCode, ran), Why.NO_DEBUG_INFORMATION);
    if (isPartlyUncounted(file)) {
      return known.doubting(Why.OUTSIDE_THE_COUNT, State.NOT_RUN, State.ABSENT);
    }
    return whyUnseen(file, !built.isEmpty())
        .map(why -> known.doubting(why, State.ABSENT))
        .orElse(known);
  }

  private static State stateOf(
      ChangedFile file, int line, BitSet built, BitSet withCode, BitSet ran) {
    Content content = file.outline().of(line);
    if (content == Content.NOTHING || (content == Content.DECLARATION && !withCode.get(line))) {
      return State.NO_CODE;
    }
    if (built.get(line)) {
      return ran.get(line) ? State.RAN : State.NOT_RUN;
    }
    return file.outline().isInAPartWith(line, built) ? State.NO_CODE : State.ABSENT;
  }

  /**
   * The optimiser moves instructions out of branches that are never taken. So a line that starts a
   * statement has run only if that start was reached.
   */
  private BitSet linesThatRan(String object, List<LineTable.Row> rows) {
    BitSet starts = new BitSet();
    rows.stream().filter(LineTable.Row::startsAStatement).forEach(row -> starts.set(row.line()));
    BitSet ran = new BitSet();
    rows.stream()
        .filter(row -> row.startsAStatement() || !starts.get(row.line()))
        .filter(row -> executed.has(object, row.address()))
        .forEach(row -> ran.set(row.line()));
    return ran;
  }

  /** The count stops inside MPI, and does not see a GPU. */
  private boolean isPartlyUncounted(ChangedFile file) {
    return file.language() == Language.CUDA
        || executed.objects().stream().anyMatch(DRIVES_A_GPU.asMatchPredicate())
        || objects.values().stream()
            .anyMatch(one -> one.isAnMpi() && one.files().containsKey(file.name()));
  }

  /** Why the programs may have code of a file that their line tables do not show. */
  private Optional<Why> whyUnseen(ChangedFile file, boolean isSeen) {
    boolean isHeader = file.language().isHeader(file.name());
    if (isSeen && !isHeader) {
      return Optional.empty();
    }
    if (!isSeen && objects.values().stream().anyMatch(one -> one.doubted().contains(file.name()))) {
      return Optional.of(Why.EDITED_COPY);
    }
    String name = FilenameUtils.getName(file.name());
    boolean lacksLines =
        objects.values().stream().noneMatch(ObjectLines::hasLinesOfTheProject)
            || objects.entrySet().stream()
                .anyMatch(one -> bench.holds(one.getKey()) && !one.getValue().hasLines())
            || objects.values().stream()
                .map(ObjectLines::withoutLines)
                .anyMatch(units -> isHeader ? !units.isEmpty() : units.contains(name));
    return Optional.of(Why.NO_DEBUG_INFORMATION).filter(unused -> lacksLines);
  }
}
