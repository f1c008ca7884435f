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
   * @param why the cause, should a line be unknown
   */
  record OfFile(IntFunction<State> states, IntFunction<Why> why) {
    OfFile(IntFunction<State> states, Why why) {
      this(states, line -> why);
    }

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
          line -> these.contains(states.apply(line)) ? cause : why.apply(line));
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
    CompiledReach reach = new CompiledReach(file.outline());
    objects.forEach(
        (object, lines) -> {
          for (LineTable.Compiled copy : lines.files().getOrDefault(file.name(), List.of())) {
            reach.add(copy, lines.merged(), address -> executed.has(object, address));
          }
        });
    OfFile known = new OfFile(reach::stateOf, Why.MERGED);
    if (isPartlyUncounted(file)) {
      return known.doubting(Why.OUTSIDE_THE_COUNT, State.NOT_RUN, State.ABSENT);
    }
    return whyUnseen(file, reach.isBuilt())
        .map(why -> known.doubting(why, State.ABSENT))
        .orElse(known);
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
