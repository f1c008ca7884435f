package dev.ranksum.experiment.side;

import dev.ranksum.experiment.inspect.Installed;
import dev.ranksum.files.Text;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the installed programs that a case's command starts, and the libraries of all that it
 * starts.
 */
record InstalledFiles(CaseSteps steps, BuildHost host) {
  private static final String SCRIPT = Resource.text(InstalledFiles.class, "installed.sh");
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final Pattern FOUND =
      Pattern.compile("ranksum (program|library) (\\d+) (\\d+) ([^/]+) (/.*)");

  /** A word that a shell can expand without running anything. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!-)(?:\\$\\w+|\\$\\{\\w+}|[\\w./+~@,:=-])++");

  private static final Pattern BEFORE_A_COMMAND =
      Pattern.compile("\\w+=.*|[!{]|if|then|elif|else|while|until|do|exec|time");

  /** Programs that start one of their arguments. */
  private static final Pattern STARTER =
      Pattern.compile(
          "(.*/)?(mpi(run|exec)\\S*|[saj]s?run|env|nice|nohup|numactl|taskset|timeout|time|stdbuf)|\\$\\{?RANKSUM_\\w+}?");

  /** Nothing if the search fails: it only adds to what is known of a case. */
  List<Installed> find() throws IOException {
    Case wanted = steps.wanted();
    List<String> own = new ArrayList<>();
    wanted
        .preparation()
        .uses()
        .forEach(build -> own.add(host.folders().ofSharedBuild(build.name())));
    if (wanted.needsSource()) {
      own.add(host.folders().source());
    }
    String script =
        "set -- "
            + Shell.join(own)
            + " -- "
            + String.join(" ", programsIn(steps.render(wanted.program().text())))
            + "\n"
            + SCRIPT;
    Outcome outcome = host.ask(steps.inquiry(script, TIMEOUT));
    return Text.read(outcome.stdout())
        .lines()
        .map(FOUND::matcher)
        .filter(Matcher::matches)
        .map(
            line ->
                new Installed(
                    line.group(1).equals("library"),
                    line.group(4),
                    Digest.of(line.group(2) + " " + line.group(3)).substring(0, 16),
                    line.group(5)))
        .distinct()
        .toList();
  }

  /** The words of a shell command that may name a program that it starts. */
  static List<String> programsIn(String command) {
    return Stream.of(
            command
                .replace("\\\n", " ")
                .replaceAll("[\"']", "")
                .split("[;|&()`\n]|\\s:\\s+--?np?\\s+\\d+", -1))
        .map(
            part ->
                Stream.of(part.strip().split("\\s+", -1))
                    .dropWhile(BEFORE_A_COMMAND.asMatchPredicate())
                    .toList())
        .flatMap(
            words ->
                words.stream()
                    .limit(
                        !words.isEmpty() && STARTER.matcher(words.get(0)).matches()
                            ? words.size()
                            : 1))
        .filter(PLAIN.asMatchPredicate())
        .distinct()
        .toList();
  }
}
