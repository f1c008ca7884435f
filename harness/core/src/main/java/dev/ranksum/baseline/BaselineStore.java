package dev.ranksum.baseline;

import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.stored.baseline.BaselineJson;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project's baselines: {@code portable/CASE.json}, and {@code testbeds/TESTBED/CASE.json}. */
public record BaselineStore(Project project) {
  private static final Pattern TESTBED_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.+-]{0,199}");

  private static final String SUFFIX = ".json";
  private static final long LARGEST = 256 << 20;

  /** A case's baseline, and the files that it came from. */
  public record Loaded(Baseline baseline, BaselineFile portable, BaselineFile onTestbed) {
    public List<BaselineFile> files() {
      return List.of(portable, onTestbed);
    }
  }

  /** One file, which need not exist. */
  record Entry(BaselineFile file, Optional<BaselineContent> content) {
    Baseline.Part part() {
      return content.map(BaselineContent::part).orElse(Baseline.Part.EMPTY);
    }
  }

  /**
   * Reads a case's baseline.
   *
   * @throws InputException if a file cannot be read
   */
  public Loaded load(Case wanted, String testbed) {
    return load(idsOf(wanted), testbed);
  }

  /** The same by the case's id and then its former ones. */
  public Loaded load(List<String> ids, String testbed) {
    Entry portable = read(ids, new Scope.Portable());
    Entry own = read(ids, new Scope.Testbed(testbed));
    return new Loaded(new Baseline(portable.part(), own.part()), portable.file(), own.file());
  }

  /** For each case that has timings, by {@link FileName}, the testbeds that they are for. */
  public Function<Case, List<String>> testbedsByCase() throws IOException {
    Map<String, List<String>> testbeds = new HashMap<>();
    for (Path file : files()) {
      if (Scope.ofPath(pathOf(file)) instanceof Scope.Testbed testbed) {
        testbeds.computeIfAbsent(stem(file), unused -> new ArrayList<>()).add(testbed.name());
      }
    }
    return wanted ->
        idsOf(wanted).stream()
            .flatMap(id -> testbeds.getOrDefault(FileName.of(id), List.of()).stream())
            .distinct()
            .toList();
  }

  /** A file with its digest, whatever it holds. */
  BaselineFile unread(Path file) throws IOException {
    return new BaselineFile(Scope.ofPath(pathOf(file)), pathOf(file), text(file).digest(), null);
  }

  /** A testbed names a folder. */
  public static void requireTestbedName(String testbed) {
    if (!TESTBED_NAME.matcher(testbed).matches()) {
      throw new InputException(
          Words.quoted(testbed) + " cannot name a testbed. Use letters, digits, and . _ + -");
    }
  }

  private String pathOf(Path file) {
    return project.baselines().relativize(file).toString();
  }

  /**
   * One of a case's files.
   *
   * @throws InputException if it cannot be read
   */
  public Baseline.Part read(Case wanted, Scope scope) {
    return read(idsOf(wanted), scope).part();
  }

  /** The paths that a case's file has under each name of its scenario, today's first. */
  public static List<String> pathsOf(Case wanted, Scope scope) {
    return pathsOf(idsOf(wanted), scope);
  }

  /** The same by the case's id and then its former ones. */
  public static List<String> pathsOf(List<String> ids, Scope scope) {
    return ids.stream().map(id -> pathOf(id, scope)).toList();
  }

  /** Whether a case has a portable baseline. */
  public boolean hasBaseline(Case wanted) {
    return pathsOf(wanted, new Scope.Portable()).stream()
        .map(project.baselines()::resolve)
        .anyMatch(Files::exists);
  }

  private static List<String> idsOf(Case wanted) {
    return wanted.ids().stream().map(CaseId::toString).toList();
  }

  static String pathOf(String caseId, Scope scope) {
    if (scope instanceof Scope.Testbed testbed) {
      requireTestbedName(testbed.name());
    }
    return scope.folder() + "/" + FileName.of(caseId) + SUFFIX;
  }

  /** The file of the first id that has one; else the absent file of the first id. */
  Entry read(List<String> ids, Scope scope) {
    return read(ids.stream().filter(id -> exists(id, scope)).findFirst().orElse(ids.get(0)), scope);
  }

  boolean exists(String caseId, Scope scope) {
    return Files.exists(
        project.baselines().resolve(pathOf(caseId, scope)), LinkOption.NOFOLLOW_LINKS);
  }

  /** The testbeds that have a folder. */
  List<Scope> testbeds() throws IOException {
    return Trees.children(project.baselines().resolve(Scope.Testbed.FOLDERS)).stream()
        .map(folder -> String.valueOf(folder.getFileName()))
        .filter(TESTBED_NAME.asMatchPredicate())
        .<Scope>map(Scope.Testbed::new)
        .toList();
  }

  private Entry read(String caseId, Scope scope) {
    String path = pathOf(caseId, scope);
    Path file = project.baselines().resolve(path);
    if (!exists(caseId, scope)) {
      return new Entry(new BaselineFile(scope, path, null, null), Optional.empty());
    }
    try {
      BaselineText text = text(file);
      BaselineContent content = BaselineJson.parse(project.show(file), text);
      if (!content.caseId().equals(caseId)) {
        throw new InputException(
            project.show(file)
                + " is the baseline of "
                + content.caseId()
                + ", not of "
                + caseId
                + ". If the scenario was renamed, move the file back, and give the old name as \"was\" in the scenario.");
      }
      return new Entry(
          new BaselineFile(scope, path, text.digest(), content.latest().orElse(null)),
          Optional.of(content));
    } catch (IOException e) {
      throw new InputException(
          "cannot read the baseline " + project.show(file) + ": " + Words.cause(e), e);
    }
  }

  BaselineText text(Path file) throws IOException {
    if (Files.size(file) > LARGEST) {
      throw new InputException(
          project.show(file)
              + " is larger than 256 MB, so Ranksum did not write it. Restore it from git.");
    }
    return new BaselineText(file);
  }

  List<Path> files() throws IOException {
    return entries()
        .filter(
            file ->
                file.toString().endsWith(SUFFIX)
                    && !String.valueOf(file.getFileName()).startsWith("."))
        .toList();
  }

  /** All that lies where baselines do. */
  Stream<Path> entries() throws IOException {
    List<Path> entries =
        new ArrayList<>(Trees.children(project.baselines().resolve(new Scope.Portable().folder())));
    for (Path testbed : Trees.children(project.baselines().resolve(Scope.Testbed.FOLDERS))) {
      entries.addAll(Trees.children(testbed));
    }
    return entries.stream();
  }

  /** The file of another case in the same folder, by its {@link FileName}. */
  static Path beside(Path file, String stem) {
    return file.resolveSibling(stem + SUFFIX);
  }

  static String stem(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.substring(0, name.length() - SUFFIX.length());
  }
}
