package dev.ranksum.setup.suite;

import dev.ranksum.setup.trial.Reply;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the switches that give a CMake project its tests and MPI. It first flips each promising one
 * that does no harm, since one may reveal another or work only with it. It then takes back each
 * that CTest's listing does not need.
 */
final class SwitchSearch {
  private static final int MOST_SWITCHES = 24;
  private static final Pattern CONDITION = Pattern.compile("(?im)^\\s*if\\s*\\(\\s*(\\w+)\\s*\\)");

  private static final Pattern FAILED_DOWNLOAD =
      Pattern.compile(
          "(?i)failed to (clone|download)|download(ing)?\\b.*\\b(failed|error)|could(n't| not) resolve (host|proxy)");

  private final Configurer configurer;
  private final Consumer<String> progress;
  private final List<Switch> undeclared;
  private final Set<String> tried = new HashSet<>();
  private final List<String> offline = new ArrayList<>();

  /**
   * Prepares a search.
   *
   * @param topFile the text of the top {@code CMakeLists.txt}, which may test a variable that it
   *     never declares
   */
  SwitchSearch(Configurer configurer, String topFile, Consumer<String> progress) {
    this.configurer = configurer;
    this.progress = progress;
    this.undeclared =
        CONDITION.matcher(topFile).results().map(m -> new Switch(m.group(1), false, "")).toList();
  }

  Configured from(Configured defaults) throws IOException {
    Configured best = defaults;
    List<Switch> doubtful = new ArrayList<>();
    for (Optional<Switch> next = next(best); next.isPresent(); next = next(best)) {
      Switch one = next.get();
      Configured with = flip(one, best);
      Optional<String> harm = with.harmBeside(best);
      if (harm.isPresent()) {
        drop(one, with.reply(), harm.get());
        if (with.reply().timedOut()) {
          break;
        }
      } else if (with.tests().enabled() >= best.tests().enabled()
          || (one.isMpi() && !best.mpi() && with.tests().enabled() > 0)) {
        if (with.tests().enabled() <= best.tests().enabled()) {
          doubtful.add(0, one);
        }
        best = with;
      }
    }
    if (best.tests().count() == 0) {
      return defaults;
    }
    for (Switch one : doubtful) {
      Configured without = without(one, best);
      if (without.harmBeside(best).isEmpty()
          && without.tests().enabled() >= best.tests().enabled()
          && (without.mpi() || !(one.isMpi() || best.mpi()))) {
        best = without;
      }
    }
    best = forAnyProcessor(best);
    progress.accept(
        "found   "
            + Words.count(best.tests().count(), "test")
            + " of CTest"
            + (best.flipped().isEmpty() ? "" : ", with ")
            + String.join(" ", best.flipped().stream().map(Switch::flipped).toList()));
    return best;
  }

  /** Tells that a switch is left as it is. */
  void drop(Switch one, Reply reply, String why) {
    boolean download = !reply.succeeded() && FAILED_DOWNLOAD.matcher(reply.output()).find();
    if (download) {
      offline.add(one.flipped());
    }
    progress.accept("dropped " + one.flipped() + ": " + (download ? "its download failed" : why));
  }

  /** What to do about the switches whose download has failed. */
  Optional<String> toDo() {
    return offline.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "add %s to the cmake command in ranksum.yaml. That needs the network, and its download failed here. Until then, its tests are not gated."
                .formatted(String.join(" ", offline)));
  }

  Configured without(Switch one, Configured project) throws IOException {
    return configurer.with(project.flipped().stream().filter(other -> !other.equals(one)).toList());
  }

  private Configured flip(Switch one, Configured project) throws IOException {
    tried.add(one.name());
    return configurer.with(Stream.concat(project.flipped().stream(), Stream.of(one)).toList());
  }

  private Optional<Switch> next(Configured project) {
    Stream<Switch> lastResort =
        undeclared.stream()
            .filter(one -> project.tests().count() == 0 && !one.isMpi())
            .filter(one -> project.cache().get(one.name()).isEmpty());
    return Stream.concat(project.cache().switches().stream().sorted(Switch.ORDER), lastResort)
        .filter(one -> one.isPromising() && !tried.contains(one.name()))
        .filter(one -> !project.foreign().contains(one.name()))
        .filter(one -> tried.size() < MOST_SWITCHES)
        .findFirst();
  }

  /** Counts of work hold on other machines only if the code is the same on them. */
  private Configured forAnyProcessor(Configured project) throws IOException {
    for (Switch one : project.cache().switches()) {
      if (project.processorFlag().isPresent() && one.mayTuneForThisProcessor()) {
        Configured portable = flip(one, project);
        if (portable.harmBeside(project).isEmpty()
            && portable.processorFlag().isEmpty()
            && portable.tests().count() > 0) {
          return portable;
        }
      }
    }
    return project;
  }
}
