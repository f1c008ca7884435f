package dev.ranksum.setup.build;

import dev.ranksum.text.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shell commands that build a project in an empty folder. They name its root as a scenario does.
 *
 * @param folder of the build's description, from the project's root; empty for the root itself
 * @param before the commands that come first
 * @param main the command that takes options
 * @param after the commands that follow it
 */
public record Build(
    BuildSystem system, String folder, List<String> before, String main, List<String> after) {
  public static final String SOURCE = "{{ source_dir }}";

  public List<String> commands() {
    return Stream.of(before, List.of(main), after).flatMap(List::stream).toList();
  }

  /** Such as "CMake in src/". */
  public String describe() {
    return system.title() + (folder.isEmpty() ? "" : " in " + folder + "/");
  }

  public Build startingWith(String command) {
    return new Build(
        system, folder, Stream.concat(Stream.of(command), before.stream()).toList(), main, after);
  }

  public Build with(String options) {
    return new Build(system, folder, before, main + " " + options, after);
  }

  public String script(Path source) {
    return String.join("\n", commands()).replace(SOURCE, Shell.quote(source.toString()));
  }
}
