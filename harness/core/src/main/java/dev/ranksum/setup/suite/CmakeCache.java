package dev.ranksum.setup.suite;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The entries of a {@code CMakeCache.txt}. */
record CmakeCache(List<Entry> entries) {
  private static final Pattern ENTRY = Pattern.compile("([\\w.+-]+):([A-Z]+)=(.*)");

  record Entry(String name, String type, String value, String help) {
    Optional<Switch> asSwitch() {
      return Switch.of(name, type, value, help);
    }
  }

  static CmakeCache parse(String text) {
    List<Entry> entries = new ArrayList<>();
    StringBuilder help = new StringBuilder();
    for (String line : text.lines().toList()) {
      if (line.startsWith("//")) {
        help.append(line, 2, line.length());
        continue;
      }
      Matcher entry = ENTRY.matcher(line);
      if (entry.matches()) {
        entries.add(new Entry(entry.group(1), entry.group(2), entry.group(3), help.toString()));
      }
      help.setLength(0);
    }
    return new CmakeCache(entries);
  }

  Optional<Entry> get(String name) {
    return entries.stream().filter(entry -> entry.name.equals(name)).findFirst();
  }

  String buildType() {
    return get("CMAKE_BUILD_TYPE").map(Entry::value).orElse("");
  }

  List<Switch> switches() {
    return entries.stream().flatMap(entry -> entry.asSwitch().stream()).toList();
  }

  /**
   * A cache that spares the next configuring its searches and checks. It has no switches, so each
   * takes its default again, which may follow from another.
   */
  String withoutSwitches() {
    return entries.stream()
        .filter(entry -> entry.asSwitch().isEmpty() && !entry.type.equals("UNINITIALIZED"))
        .filter(entry -> !entry.name.matches(".*-(ADVANCED|STRINGS|MODIFIED)"))
        .map(entry -> entry.name + ":" + entry.type + "=" + entry.value + "\n")
        .collect(joining());
  }
}
