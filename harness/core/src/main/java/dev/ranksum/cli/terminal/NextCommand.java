package dev.ranksum.cli.terminal;

import static java.util.stream.Collectors.joining;

import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.text.Shell;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Spells the next command as the user would type it: for the shell, or for Maven. */
public record NextCommand(String calledAs, String root) {
  public boolean isMaven() {
    return calledAs.equals("mvn");
  }

  public String run(List<String> arguments) {
    return command("run", arguments);
  }

  public String approve(List<String> arguments) {
    return command(
        "approve", Stream.concat(arguments.stream(), Stream.of("--reason=WHY")).toList());
  }

  public String resume() {
    return command("resume", List.of());
  }

  private String command(String name, List<String> arguments) {
    if (isMaven()) {
      return "mvn ranksum:" + (name.equals("run") ? "verify" : name) + properties(arguments);
    }
    Stream<String> words =
        arguments.stream()
            .flatMap(
                argument ->
                    argument.startsWith("--")
                        ? Arrays.stream(argument.split("=", 2))
                        : Stream.of(argument));
    Stream<String> start =
        root.isEmpty()
                || Path.of(root).toAbsolutePath().normalize().equals(Path.of("").toAbsolutePath())
            ? Stream.of(calledAs, name)
            : Stream.of(calledAs, "-C", root, name);
    return Shell.join(Stream.concat(start, words).toList());
  }

  /**
   * {@code --fail-on=new} is {@code -Dranksum.failOn=new}, and the bare words are {@code
   * -Dranksum.cases}.
   */
  private static String properties(List<String> arguments) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (String argument : arguments) {
      String[] parts =
          argument.startsWith("--") ? argument.split("=", 2) : new String[] {"--cases", argument};
      properties.merge(
          DeclaredOption.propertyOf(parts[0]),
          parts.length == 2 ? parts[1] : "true",
          (one, other) -> one + "," + other);
    }
    return properties.entrySet().stream()
        .map(property -> " -D" + property.getKey() + "=" + Shell.quote(property.getValue()))
        .collect(joining());
  }
}
