package dev.ranksum.launch.keep;

import dev.ranksum.files.Text;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks a host for the compilers, programs, packages and variables that a build would meet. */
final class Toolchain {
  private static final String SCRIPT = Resource.text(Toolchain.class, "toolchain.sh");
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final Pattern ANSWER = Pattern.compile("(?s)ranksum (\\w+) ([^=]*)=(.*)");

  private static final Pattern COMPILER =
      Pattern.compile(
          "([\\w.+-]*/)*([a-z0-9_-]+-)?(g?cc|[gc]\\+\\+|gfortran|clang(\\+\\+)?|flang(-new)?|ic[cx]|icp[cx]|ifort|ifx"
              + "|nv(c|cc|c\\+\\+|fortran)|hipcc|h5p?[cf]c|s?mpii?(cc|CC|cx|cxx|c\\+\\+|cpc|cpx|f77|f90|fort|fx))(-[\\d.]+|\\.(open)?mpi\\w*)?");

  /** Programs that a build uses without naming them. */
  private static final List<String> IMPLIED =
      List.of("make", "gmake", "ninja", "cmake", "ld", "as", "ar");

  /** Variables that differ from step to step. */
  private static final Pattern PASSING =
      Pattern.compile("_|PWD|OLDPWD|SHLVL|TMPDIR|RANKSUM_.*|ranksum_.*|(APPTAINER|SINGULARITY)_.*");

  /** Variables of a terminal, a login or a CI job, which count only if the build names them. */
  private static final Pattern OF_THE_SESSION =
      Pattern.compile(
          "(SSH|XDG|DBUS|TMUX|TERM|VSCODE|GNOME|KITTY|WT|GPG|SUDO|MAVEN|GITHUB|RUNNER|ACTIONS|CI|GITLAB|FF|JENKINS|HUDSON"
              + "|JOB|RUN|NODE|STAGE|GIT|CHANGE|BUILDKITE|CIRCLE|SLURM|SLURMD|PBS|LSB|SGE|FLUX|SYSTEMD)(_.*)?"
              + "|BUILD_(ID|NUMBER|TAG|URL|DISPLAY_NAME)|BRANCH_NAME|EXECUTOR_NUMBER|INVOCATION_ID|JOURNAL_STREAM"
              + "|HOSTNAME|DISPLAY|WINDOWID|STY|COLORTERM|COLUMNS|LINES|LS_COLORS|NO_COLOR|PS1|DOCKER_HOST"
              + "|.*(TOKEN|SECRET|PASSWORD|_KEY).*");

  private Toolchain() {}

  /** A hash for each thing, by its name in a sentence. Empty if the host gives no full answer. */
  static Optional<Map<String, String>> of(Workplace host, Step build, Mentions mentions)
      throws IOException {
    List<String> named =
        Stream.concat(
                mentions.words().stream().filter(COMPILER.asMatchPredicate()).sorted(),
                mentions.absolutePaths().stream())
            .toList();
    // The command also sees the variables that the setup does not export.
    Outcome outcome =
        host.ask(
            new Step(
                "set -a\n" + build.setup() + (build.setup().isBlank() ? ":" : ""),
                "set +aeu\nset -- " + Shell.join(named) + "\n" + SCRIPT,
                build.env(),
                TIMEOUT));
    String answer = Text.read(outcome.stdout());
    // It holds the whole environment, and a failed run's files may be published.
    Files.delete(outcome.stdout());
    Map<String, String> found = new LinkedHashMap<>();
    answer
        .lines()
        .map(ANSWER::matcher)
        .filter(Matcher::matches)
        .forEach(
            line ->
                title(line.group(1), line.group(2), mentions)
                    .ifPresent(title -> found.putIfAbsent(title, Digest.of(line.group(3)))));
    return outcome.succeeded() ? Optional.of(found) : Optional.empty();
  }

  private static Optional<String> title(String kind, String name, Mentions mentions) {
    boolean counts =
        switch (kind) {
          case "variable" ->
              !PASSING.matcher(name).matches()
                  && (mentions.has(name) || !OF_THE_SESSION.matcher(name).matches());
          case "program" -> mentions.has(name) || IMPLIED.contains(name);
          default -> true;
        };
    return counts ? Optional.of("the " + kind + " " + name) : Optional.empty();
  }
}
