package dev.ranksum.launch.keep;

import dev.ranksum.files.TreeState;
import dev.ranksum.launch.StepRules;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a build depends on beside its files, as hashes by name.
 *
 * @param recipe decides what is compiled
 * @param tools decide what a compiler makes of it
 * @param obstacle why no build can be observed; empty if one can
 */
record Conditions(
    Map<String, String> recipe,
    Map<String, String> tools,
    Map<String, String> variables,
    String obstacle) {
  /** Ranksum or the shell sets these anew for each step. */
  private static final Set<String> OF_THE_STEP =
      Set.of(StepRules.TOKEN, "RANKSUM_STARTED", "TMPDIR", "PWD", "OLDPWD", "SHLVL", "_");

  /** These tell terminals and CI jobs apart, and mean nothing to compilers and build systems. */
  private static final Pattern OF_THE_SESSION =
      Pattern.compile(
          "(SSH|TMUX|GNOME_TERMINAL|KITTY|KONSOLE|VSCODE|GITHUB|RUNNER|ACTIONS|CI|GITLAB)_\\w+"
              + "|\\w+_SESSION(_ID)?|TMUX|STY|WINDOWID|DISPLAY|XAUTHORITY|GPG_TTY"
              + "|DBUS_SESSION_BUS_ADDRESS|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID"
              + "|BUILD_(ID|NUMBER|TAG|URL|DISPLAY_NAME)|(APPTAINER|SINGULARITY)_BIND");

  /** Reads what {@code conditions.sh} has written. */
  static Conditions in(HostScripts notes) throws IOException, NoProof {
    Map<String, String> recipe = new LinkedHashMap<>();
    recipe.put("the project's path", Digest.of(notes.places().toString()));
    recipe.put("the command", Digest.of(notes.build().script()));
    recipe.put("the setup", Digest.of(notes.build().setup() + notes.text("shell")));
    recipe.put("the machine or the user", Digest.of(notes.text("machine")));
    String obstacle = HostScripts.readable(notes.text("obstacle").strip());
    Map<String, String> tools = new LinkedHashMap<>();
    tools.put("the image", Digest.of(notes.host().image()));
    tools.put("the processor", Digest.of(notes.text("processor")));
    tools.put("whether strace works", String.valueOf(obstacle.isEmpty()));
    Map<String, String> variables = new TreeMap<>();
    for (String variable : notes.list("variables")) {
      variables.put(variable.split("=", 2)[0], Digest.of(variable));
    }
    variables.keySet().removeAll(OF_THE_STEP);
    return new Conditions(recipe, tools, variables, obstacle);
  }

  /**
   * Names something that would make the build differ from an earlier one.
   *
   * @param read the files that the earlier build read
   */
  Optional<String> changeSince(Conditions old, HostScripts notes, Collection<String> read)
      throws IOException, NoProof {
    Optional<String> other =
        Stream.concat(changed(old.recipe, recipe).stream(), changed(old.tools, tools).stream())
            .findFirst();
    if (other.isPresent()) {
      return other;
    }
    List<String> names = changed(old.variables, variables);
    Optional<String> name =
        names.stream()
            .filter(
                one ->
                    !OF_THE_SESSION.matcher(one).matches()
                        || notes.build().text().contains(one)
                        || notes.build().text().contains(family(one)))
            .findFirst();
    return (name.isPresent() ? name : named(names, notes, read, "without-match"))
        .map(one -> "the variable " + HostScripts.readable(one));
  }

  /**
   * Whether compilers would do what they did earlier. A program can only ask for a variable whose
   * name it holds.
   *
   * @param compilers the files that make them up; none if those are not known
   */
  boolean compileAs(Conditions old, HostScripts notes, Collection<String> compilers)
      throws IOException, NoProof {
    List<String> names = changed(old.variables, variables);
    return tools.equals(old.tools)
        && (compilers.isEmpty()
            ? names.stream().allMatch(OF_THE_SESSION.asMatchPredicate())
            : named(names, notes, compilers, "text").isEmpty());
  }

  /** A variable that one of some files names, in full or by how its name begins. */
  private static Optional<String> named(
      List<String> names, HostScripts notes, Collection<String> files, String binaries)
      throws IOException, NoProof {
    if (names.isEmpty()) {
      return Optional.empty();
    }
    List<String> words = names.stream().flatMap(name -> Stream.of(name, family(name))).toList();
    notes.ask(notes.step(List.of("names.sh"), binaries), Map.of("words", words, "files", files));
    Set<String> found = new HashSet<>(notes.text("named").lines().toList());
    return names.stream()
        .filter(name -> found.contains(name) || found.contains(family(name)))
        .findFirst();
  }

  private static String family(String name) {
    return name.replaceFirst("(?<=[^_]_).*", "");
  }

  private static List<String> changed(Map<String, String> old, Map<String, String> now) {
    return TreeState.differing(now, old, String::equals);
  }
}
