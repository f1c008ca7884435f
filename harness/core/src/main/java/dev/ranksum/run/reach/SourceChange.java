package dev.ranksum.run.reach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.ranksum.experiment.outline.Language;
import dev.ranksum.experiment.outline.Outline;
import dev.ranksum.experiment.outline.Outline.Content;
import dev.ranksum.experiment.reach.ChangedCode;
import dev.ranksum.experiment.reach.ChangedFile;
import dev.ranksum.experiment.reach.ReachFinder;
import dev.ranksum.model.Project;
import dev.ranksum.text.Digest;
import dev.ranksum.vcs.Hunk;
import dev.ranksum.vcs.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How the project's files, as they lie on disk, differ from those of another revision. */
public final class SourceChange {
  private static final long LARGEST = 16 << 20;

  /** Gates have a review of their own, and tools have written the rest. */
  private static final Pattern OF_NO_INTEREST =
      Pattern.compile(
          "(?s)ranksum\\.yaml|.*\\.scenario\\.yaml|(.*/)?(CMakeFiles|__pycache__|site-packages)/.*");

  private final Project project;
  private final Path base;
  private final Map<String, Outline> before = new TreeMap<>();
  private final Map<String, Outline> now = new TreeMap<>();
  private final List<String> otherFiles = new ArrayList<>();

  private SourceChange(Project project, Path base) {
    this.project = project;
    this.base = base;
  }

  /**
   * Starts to follow the lines that differ from those beneath {@code base}. Empty if no source file
   * differs, or the files cannot be compared.
   */
  public static Optional<ReachFinder> follow(Project project, Path base) {
    try {
      return new SourceChange(project, base).follow();
    } catch (IOException unreadable) {
      // No verdict depends on it.
      return Optional.empty();
    }
  }

  private Optional<ReachFinder> follow() throws IOException {
    WorkTree tree = new WorkTree(project);
    Set<String> names = tree.list().names();
    for (String name : names) {
      if (tree.pathOf(name).filter(file -> !file.startsWith(base)).isPresent()
          || project.root().startsWith(base)) {
        compare(name);
      }
    }
    for (String name : new TreeSet<>(new WorkTree(new Project(base)).list().names())) {
      if (!names.contains(name) && tree.pathOf(name).filter(Files::notExists).isPresent()) {
        compare(name);
      }
    }
    Optional<List<Hunk>> hunks =
        before.isEmpty() && now.isEmpty()
            ? Optional.empty()
            : Hunk.between(codeOf(before), codeOf(now));
    return hunks.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new ReachFinder(
                new ChangedCode(project.root(), changedFiles(hunks.get()), names),
                hunks.get().stream().mapToInt(this::removedBy).sum(),
                otherFiles));
  }

  private void compare(String name) throws IOException {
    Path ours = project.root().resolve(name);
    Path theirs = base.resolve(name);
    boolean isHere = Files.isRegularFile(ours, NOFOLLOW_LINKS);
    boolean wasThere = Files.isRegularFile(theirs, NOFOLLOW_LINKS);
    if (OF_NO_INTEREST.matcher(name).matches()
        || (isHere ? wasThere && isSame(ours, theirs) : !wasThere)) {
      return;
    }
    Optional<Language> language = Language.of(name);
    if (language.isEmpty() || !canBeRead(ours) || !canBeRead(theirs)) {
      // The file that a shell sends the run's output to is still empty.
      if (wasThere || Files.size(ours) > 0) {
        otherFiles.add(name);
      }
      return;
    }
    if (isHere) {
      now.put(name, outline(ours, language.get()));
    }
    if (wasThere) {
      before.put(name, outline(theirs, language.get()));
    }
  }

  private static boolean isSame(Path one, Path other) throws IOException {
    return Files.size(one) == Files.size(other)
        && Files.isReadable(one)
        && Files.isReadable(other)
        && Files.mismatch(one, other) < 0;
  }

  private static boolean canBeRead(Path file) throws IOException {
    return !Files.exists(file) || (Files.isReadable(file) && Files.size(file) <= LARGEST);
  }

  private static Outline outline(Path file, Language language) throws IOException {
    return language.outline(new String(Files.readAllBytes(file), UTF_8));
  }

  /** Comments and indenting are left out, so that an edit of these changes no line. */
  private static Map<String, List<String>> codeOf(Map<String, Outline> outlines) {
    Map<String, List<String>> code = new TreeMap<>();
    outlines.forEach((name, outline) -> code.put(name, outline.code()));
    return code;
  }

  private List<ChangedFile> changedFiles(List<Hunk> hunks) throws IOException {
    Map<String, BitSet> lines = new TreeMap<>();
    for (Hunk hunk : hunks) {
      linesOf(hunk.now())
          .forEach(
              line -> lines.computeIfAbsent(hunk.now().name(), unused -> new BitSet()).set(line));
    }
    List<ChangedFile> files = new ArrayList<>();
    for (Map.Entry<String, BitSet> changed : lines.entrySet()) {
      String name = changed.getKey();
      Outline outline = requireNonNull(now.get(name));
      files.add(
          new ChangedFile(
              name,
              Digest.of(project.root().resolve(name)),
              Language.of(name).orElseThrow(),
              outline,
              joined(changed.getValue(), outline)));
    }
    return files;
  }

  /**
   * A blank line or a brace between two changed lines is taken as changed, to keep them together.
   */
  private static BitSet joined(BitSet lines, Outline outline) {
    BitSet all = (BitSet) lines.clone();
    for (int line : lines.stream().toArray()) {
      int next = lines.nextSetBit(line + 1);
      if (next > 0
          && IntStream.range(line + 1, next).allMatch(one -> outline.of(one) == Content.NOTHING)) {
        all.set(line, next);
      }
    }
    return all;
  }

  private int removedBy(Hunk hunk) {
    return statementsIn(hunk.now(), now) == 0 ? statementsIn(hunk.before(), before) : 0;
  }

  private static int statementsIn(Hunk.Side side, Map<String, Outline> outlines) {
    return (int)
        linesOf(side)
            .filter(line -> requireNonNull(outlines.get(side.name())).of(line) == Content.STATEMENT)
            .count();
  }

  private static IntStream linesOf(Hunk.Side side) {
    return IntStream.range(side.first(), side.first() + side.count());
  }
}
