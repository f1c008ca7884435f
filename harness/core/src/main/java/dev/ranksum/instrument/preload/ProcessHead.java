package dev.ranksum.instrument.preload;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.profile.Rank;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What {@code process.h} says of every process, whatever the instrument.
 *
 * @param ranks the size of its job; 0 outside a job, where its rank is 0 too
 * @param parent the id of the nearest counted process that has started it
 * @param refusal why a program cannot be counted. Such a record has nothing else
 */
record ProcessHead(
    Source source,
    String program,
    int rank,
    int ranks,
    Optional<String> parent,
    Set<String> marks,
    Optional<String> refusal) {
  private static final Pattern RANK = Pattern.compile("rank (\\d{1,7}) (\\d{1,7})");
  private static final Pattern FILE_NAME = Pattern.compile(".*?\\.(fork|program)\\.(.+)\\.txt");
  private static final Set<String> MARKS = Set.of("fork", "python", "python in a test", "end");

  /** A process that is killed may leave an empty file, whose name still tells of it. */
  static ProcessHead read(Lines lines, String header) throws IOException {
    String first = lines.next();
    if (first != null && !first.equals(header)) {
      throw lines.error("this is no record of this instrument, or one of a later Ranksum.");
    }
    Map<String, String> texts = new HashMap<>();
    Set<String> marks = new HashSet<>();
    Matcher named = FILE_NAME.matcher(String.valueOf(lines.source().path().getFileName()));
    if (first == null && named.matches()) {
      marks.add(named.group(1));
      texts.put("program", named.group(2));
    }
    int rank = 0;
    int ranks = 0;
    for (String line = lines.next(); line != null; line = lines.next()) {
      String[] words = line.split(" ", 2);
      if (MARKS.contains(line)) {
        marks.add(line);
      } else if (words[0].equals("rank")) {
        Matcher numbers = RANK.matcher(line);
        if (!numbers.matches() || Integer.parseInt(numbers.group(1)) >= Rank.MOST) {
          throw lines.cutShort("this is no rank");
        }
        rank = Integer.parseInt(numbers.group(1));
        ranks = Integer.parseInt(numbers.group(2));
      } else if (words.length == 2 && isOwn(line)) {
        texts.put(words[0], Words.printable(words[1]));
      }
    }
    return new ProcessHead(
        lines.source(),
        texts.getOrDefault("program", "a program"),
        rank,
        ranks,
        Optional.ofNullable(texts.get("parent")),
        marks,
        Optional.ofNullable(texts.get("refused")));
  }

  /** Whether a line is one that is read here. */
  static boolean isOwn(String line) {
    return MARKS.contains(line)
        || Stream.of("ranksum-", "program ", "rank ", "parent ", "refused ")
            .anyMatch(line::startsWith);
  }

  String id() {
    return String.valueOf(source.path().getFileName());
  }

  String title() {
    return program.substring(program.lastIndexOf('/') + 1) + (ranks > 1 ? " on rank " + rank : "");
  }

  boolean hasEnded() {
    return marks.contains("end");
  }

  boolean isFork() {
    return marks.contains("fork");
  }

  boolean isPython() {
    return marks.contains("python") || isPythonInATest();
  }

  boolean isPythonInATest() {
    return marks.contains("python in a test");
  }
}
