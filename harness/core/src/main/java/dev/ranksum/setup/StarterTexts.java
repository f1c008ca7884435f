package dev.ranksum.setup;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Resource;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The texts that {@code init} writes, whose gaps are named as in {@code @PROGRAM@}. */
final class StarterTexts {
  private static final Pattern GAP = Pattern.compile("(?m)^@([A-Z]+)@\\n|@([A-Z]+)@");

  private StarterTexts() {}

  static String text(String name) {
    return Resource.text(StarterTexts.class, "starter/" + name);
  }

  /** A gap that has a line to itself takes whole lines, or none. */
  static String fill(String name, Map<String, String> gaps) {
    return GAP.matcher(text(name))
        .replaceAll(
            gap ->
                Matcher.quoteReplacement(
                    gaps.getOrDefault(gap.group(1) == null ? gap.group(2) : gap.group(1), "")));
  }

  static String lines(String indent, List<String> lines) {
    return lines.stream().map(line -> indent + line + "\n").collect(joining());
  }
}
