package dev.ranksum.setup;

import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Text;
import dev.ranksum.model.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;

/** Adds files to a project. It overwrites none, and tells of each. */
record NewFiles(Project project, Consumer<String> out) {
  private static final List<String> IGNORED = List.of("/reports/latest/", "/reports/runs/");

  boolean has(String name) {
    return Files.exists(project.root().resolve(name), LinkOption.NOFOLLOW_LINKS);
  }

  /** Returns whether the file is new. */
  boolean create(String name, String content) throws IOException {
    boolean fresh = !has(name);
    if (fresh) {
      Path file = project.root().resolve(name);
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.writeString(file, content, StandardOpenOption.CREATE_NEW);
    }
    out.accept((fresh ? "wrote   " : "kept    ") + name);
    return fresh;
  }

  void ignoreReports() throws IOException {
    String rules = textOf(".gitignore");
    List<String> missing =
        IGNORED.stream()
            .filter(rule -> rules.lines().noneMatch(line -> line.strip().equals(rule)))
            .toList();
    if (!missing.isEmpty()) {
      Files.writeString(
          project.root().resolve(".gitignore"),
          (rules.isEmpty() || rules.endsWith("\n") ? "" : "\n") + String.join("\n", missing) + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
    out.accept(
        (missing.isEmpty() ? "kept    " : rules.isEmpty() ? "wrote   " : "added   rules to ")
            + ".gitignore");
  }

  String textOf(String name) throws IOException {
    Path file = project.root().resolve(name);
    return Files.isRegularFile(file) ? Text.read(file) : "";
  }
}
