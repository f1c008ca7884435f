package dev.ranksum.vcs;

import dev.ranksum.files.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lines of a file that have taken the place of others. Either may be none. */
public record Hunk(Side before, Side now) {
  private static final Pattern FILE = Pattern.compile("(---|\\+\\+\\+) (?:\\S*/(\\d+)|/dev/null)");
  private static final Pattern HEAD =
      Pattern.compile("@@ -(\\d+)(?:,(\\d+))? \\+(\\d+)(?:,(\\d+))? @@");

  /** The name is empty for a file that is new or gone. Lines count from 1. */
  public record Side(String name, int first, int count) {}

  /**
   * Compares the lines of some files, by name. A file that was renamed is compared with its former
   * self. Empty if git gives no answer.
   */
  public static Optional<List<Hunk>> between(
      Map<String, List<String>> before, Map<String, List<String>> now) throws IOException {
    List<String> names =
        Stream.concat(before.keySet().stream(), now.keySet().stream()).distinct().toList();
    try (TempFolder folder = new TempFolder()) {
      write(before, names, folder.path().resolve("before"));
      write(now, names, folder.path().resolve("now"));
      return new Git(folder.path()).compare("before", "now").map(patch -> read(patch, names));
    }
  }

  /** Files get numbers and lines a mark, so that neither can pass for a part of the patch. */
  private static void write(Map<String, List<String>> files, List<String> names, Path folder)
      throws IOException {
    Files.createDirectories(folder);
    for (int number = 0; number < names.size(); number++) {
      List<String> lines = files.get(names.get(number));
      if (lines != null) {
        Files.write(
            folder.resolve(Integer.toString(number)),
            lines.stream().map(line -> "|" + line.replace('\r', ' ')).toList());
      }
    }
  }

  private static List<Hunk> read(String patch, List<String> names) {
    List<Hunk> hunks = new ArrayList<>();
    String before = "";
    String now = "";
    for (String line : patch.lines().toList()) {
      Matcher file = FILE.matcher(line);
      Matcher head = HEAD.matcher(line);
      if (file.matches()) {
        String name = file.group(2) == null ? "" : names.get(Integer.parseInt(file.group(2)));
        before = line.startsWith("-") ? name : before;
        now = name;
      } else if (head.lookingAt()) {
        hunks.add(new Hunk(side(before, head, 1), side(now, head, 3)));
      }
    }
    return hunks;
  }

  private static Side side(String name, Matcher head, int group) {
    String count = head.group(group + 1);
    return new Side(
        name, Integer.parseInt(head.group(group)), count == null ? 1 : Integer.parseInt(count));
  }
}
