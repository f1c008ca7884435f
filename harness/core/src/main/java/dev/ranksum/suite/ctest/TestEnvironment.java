package dev.ranksum.suite.ctest;

import dev.ranksum.suite.TestListing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A test's {@code ENVIRONMENT} and {@code ENVIRONMENT_MODIFICATION}.
 *
 * @param settings each {@code NAME=VALUE}
 * @param changes each {@code NAME=OPERATION:VALUE}
 */
record TestEnvironment(TestListing listing, List<String> settings, List<String> changes) {
  private static final Pattern SETTING =
      Pattern.compile("([A-Za-z_]\\w*)(?:=(.*))?", Pattern.DOTALL);
  private static final Pattern CHANGE =
      Pattern.compile(
          "([A-Za-z_]\\w*)=(set|unset|reset|(string|path_list|cmake_list)_(append|prepend)):(.*)",
          Pattern.DOTALL);
  private static final Map<String, String> SEPARATORS =
      Map.of("string", "", "path_list", ":", "cmake_list", ";");

  /** Shell commands. */
  List<String> commands() {
    List<String> commands = new ArrayList<>();
    for (String setting : settings) {
      Matcher parts = SETTING.matcher(setting);
      if (parts.matches()) {
        commands.add(
            parts.group(2) == null
                ? "unset " + setting
                : "export " + parts.group(1) + "=" + listing.quote(parts.group(2)));
      }
    }
    for (int i = 0; i < changes.size(); i++) {
      Matcher change = CHANGE.matcher(changes.get(i));
      if (!change.matches()) {
        commands.add(
            "ranksum_refuse 'its ENVIRONMENT_MODIFICATION cannot be read:' "
                + listing.quote(changes.get(i)));
      } else if (changes.subList(i, changes.size()).stream()
          .noneMatch(later -> later.startsWith(change.group(1) + "=reset:"))) {
        commands.add(command(change));
      }
    }
    return commands;
  }

  /** A shell cannot set a name such as {@code my.option}. */
  List<String> beforeTheProgram() {
    List<String> odd =
        settings.stream()
            .filter(setting -> setting.indexOf('=') > 0 && !SETTING.matcher(setting).matches())
            .toList();
    return odd.isEmpty()
        ? odd
        : Stream.concat(Stream.of("/usr/bin/env", "--"), odd.stream()).toList();
  }

  private String command(Matcher change) {
    String name = change.group(1);
    String value = listing.quote(change.group(5));
    if (change.group(3) == null) {
      return change.group(2).equals("set") ? "export " + name + "=" + value : "unset " + name;
    }
    String separator = SEPARATORS.get(change.group(3));
    return change.group(4).equals("append")
        ? "export %1$s=\"${%1$s:+$%1$s%2$s}\"%3$s".formatted(name, separator, value)
        : "export %1$s=%3$s\"${%1$s:+%2$s$%1$s}\"".formatted(name, separator, value);
  }
}
