package dev.ranksum.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.text.Digest;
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
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's baselines: {@code portable/CASE.json}, and {@code testbeds/TESTBED/CASE.json}. */
public final class BaselineStore {
  private static final Pattern TESTBED_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.+-]{0,199}");

  private static final String PORTABLE = "portable";
  private static final String TESTBEDS = "testbeds";
  private static final String SUFFIX = ".json";
  private static final long LARGEST = 256 << 20;

  private final Project project;

  /** A case's baseline, and the files that it came from. */
  public record Loaded(Baseline baseline, List<BaselineFile> files) {}

  /** One file; both parts are null where there is none. */
  record Entry(String path, @Nullable String digest, @Nullable Document document) {
    BaselineFile describe() {
      return new BaselineFile(path, digest, document == null ? null : document.approved());
    }

    Baseline.Part part() {
      return document == null ? Baseline.Part.EMPTY : document.part();
    }
  }

  public BaselineStore(Project project) {
    this.project = project;
  }

  /**
   * Reads a case's baseline.
   *
   * @throws InputException if a file cannot be read
   */
  public Loaded load(String caseId, String testbed) {
    Entry portable = read(caseId, null);
    Entry own = read(caseId, testbed);
    return new Loaded(
        new Baseline(portable.part(), own.part(), null),
        List.of(portable.describe(), own.describe()));
  }

  /** For each case that has timings, by {@link FileName}, the testbeds that they are for. */
  public Map<String, List<String>> testbedsByCase() throws IOException {
    Map<String, List<String>> testbeds = new HashMap<>();
    for (Path file : files()) {
      if (file.startsWith(project.baselines().resolve(TESTBEDS))) {
        testbeds
            .computeIfAbsent(stem(file), unused -> new ArrayList<>())
            .add(String.valueOf(requireNonNull(file.getParent()).getFileName()));
      }
    }
    return testbeds;
  }

  /** The files, of any testbed, whose {@link FileName} is that of no case. */
  public List<BaselineFile> orphans(Predicate<String> isLive) throws IOException {
    List<BaselineFile> orphans = new ArrayList<>();
    for (Path file : files()) {
      if (!isLive.test(stem(file))) {
        orphans.add(
            new BaselineFile(
                project.baselines().relativize(file).toString(), Digest.of(text(file)), null));
      }
    }
    return orphans;
  }

  /** A testbed names a folder. */
  public static void requireTestbedName(String testbed) {
    if (!TESTBED_NAME.matcher(testbed).matches()) {
      throw new InputException(
          Words.quoted(testbed) + " cannot name a testbed. Use letters, digits, and . _ + -");
    }
  }

  Entry read(String caseId, @Nullable String testbed) {
    if (testbed != null) {
      requireTestbedName(testbed);
    }
    String path =
        (testbed == null ? PORTABLE : TESTBEDS + "/" + testbed)
            + "/"
            + FileName.of(caseId)
            + SUFFIX;
    Path file = project.baselines().resolve(path);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return new Entry(path, null, null);
    }
    try {
      String text = text(file);
      Document document = Document.parse(project.show(file), text);
      if (!document.caseId().equals(caseId)) {
        throw new InputException(
            project.show(file)
                + " is the baseline of "
                + document.caseId()
                + ", not of "
                + caseId
                + ". If the case was renamed, change \"case\" in the file too.");
      }
      return new Entry(path, Digest.of(text), document);
    } catch (IOException e) {
      throw new InputException(
          "cannot read the baseline " + project.show(file) + ": " + Words.cause(e), e);
    }
  }

  /**
   * Git may have changed line ends, and an editor may have added a byte-order mark. Neither is a
   * change of the baseline.
   */
  String text(Path file) throws IOException {
    if (Files.size(file) > LARGEST) {
      throw new InputException(
          project.show(file)
              + " is larger than 256 MB, so Ranksum did not write it. Restore it from git.");
    }
    return new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n").replace("\uFEFF", "");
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
    List<Path> entries = new ArrayList<>(Trees.children(project.baselines().resolve(PORTABLE)));
    for (Path testbed : Trees.children(project.baselines().resolve(TESTBEDS))) {
      entries.addAll(Trees.children(testbed));
    }
    return entries.stream();
  }

  static String stem(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.substring(0, name.length() - SUFFIX.length());
  }
}
