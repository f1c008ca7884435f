package dev.ranksum.suite.ctest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the translation to the real CMake, on random patterns. */
class CMakeRegexTest {
  private static final List<String> PARTS =
      List.of(
          "a", "b", "d", "1", ".", "*", "+", "?", "|", "(", ")", "[", "]", "[^", "-", "^", "$",
          "\\", "{", "}", "\n", "é", "[a-d]", "(a|1)", "\\.");
  private static final List<String> LETTERS =
      List.of("a", "b", "d", "1", ".", "-", "]", "\\", "{", "\n", "é");

  private static String some(Random random, List<String> parts, int most) {
    return random
        .ints(1 + random.nextInt(most), 0, parts.size())
        .mapToObj(parts::get)
        .collect(joining());
  }

  @Test
  void aPatternMatchesJustWhereCtestSaysSo(@TempDir Path folder) throws Exception {
    Tools.require("ctest");
    Random random = new Random(24);
    StringBuilder tests = new StringBuilder();
    Map<String, Boolean> ours = new TreeMap<>();
    for (int i = 0; i < 400; i++) {
      String pattern = some(random, PARTS, 4);
      String text = some(random, LETTERS, 8) + "\n";
      // The first line feed after a long bracket is no part of the text.
      tests.append(
          "add_test(t%d printf %%s [==[\n%s]==])\nset_tests_properties(t%1$d PROPERTIES PASS_REGULAR_EXPRESSION [==[\n%3$s]==])\n"
              .formatted(i, text, pattern));
      ours.put(
          "t" + i + " " + pattern + " in " + text,
          com.google.re2j.Pattern.compile(CMakeRegex.toRe2(pattern))
              .matcher(new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1))
              .find());
    }
    Sandbox build = new Sandbox(folder);
    build.write("CTestTestfile.cmake", tests.toString());
    build.shell("ctest >log 2>&1 || true");
    String log = build.read("log");
    assertThat(ours.values()).contains(true, false);
    assertThat(ours)
        .allSatisfy(
            (name, matches) ->
                assertThat(
                        Pattern.compile(": " + name.split(" ", -1)[0] + " \\.+ +Passed")
                            .matcher(log)
                            .find())
                    .as(name)
                    .isEqualTo(matches));
  }
}
