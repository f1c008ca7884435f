package dev.ranksum.text;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Pieces of messages. */
public final class Words {
  private static final int MOST_QUOTED = 120;
  private static final int MOST_RUNS = 6;
  private static final Pattern ESCAPE_SEQUENCE =
      Pattern.compile("\u001b(?:\\[[0-?]*+[ -/]*+[@-~]|\\(B)");

  private Words() {}

  /** "1 case", "3 cases". */
  public static String count(long number, String noun) {
    String ending = noun.endsWith("ch") ? "es" : "s";
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? noun : noun + ending);
  }

  /** The first few items, and how many are left out. */
  public static String some(Collection<?> items, int most) {
    String first = items.stream().limit(most).map(String::valueOf).collect(joining(", "));
    return items.size() <= most ? first : first + " and " + (items.size() - most) + " more";
  }

  /** "rank 3", "ranks 0-3, 7". The numbers come in rising order. */
  public static String ranks(List<Integer> numbers) {
    List<String> runs = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < numbers.size(); i++) {
      if (i + 1 == numbers.size() || numbers.get(i + 1) != numbers.get(i) + 1) {
        runs.add(numbers.get(first) + (i == first ? "" : "-" + numbers.get(i)));
        first = i + 1;
      }
    }
    return (numbers.size() == 1 ? "rank " : "ranks ")
        + runs.stream().limit(MOST_RUNS).collect(joining(", "))
        + (runs.size() > MOST_RUNS ? " and others, " + numbers.size() + " in all" : "");
  }

  /** A user's text in quotes, cut to a length that suits a message. */
  public static String quoted(String text) {
    return '"' + printable(shortened(text, MOST_QUOTED)) + '"';
  }

  public static String shortened(String text, int most) {
    if (text.length() <= most) {
      return text;
    }
    int end = Character.isHighSurrogate(text.charAt(most - 4)) ? most - 4 : most - 3;
    return text.substring(0, end) + "...";
  }

  public static String withoutColours(String text) {
    return text.indexOf('\u001b') < 0 ? text : ESCAPE_SEQUENCE.matcher(text).replaceAll("");
  }

  /** Text that a terminal, a page or an XML file can carry: control characters are spelt out. */
  public static String printable(String text) {
    if (text.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      return text;
    }
    StringBuilder result = new StringBuilder();
    withoutColours(text)
        .codePoints()
        .forEach(
            c -> {
              boolean control = Character.isISOControl(c) && c != '\n' && c != '\t';
              if (control
                  || Character.getType(c) == Character.SURROGATE
                  || c == 0xFFFE
                  || c == 0xFFFF) {
                result.append(String.format(Locale.ROOT, c < 0x100 ? "\\x%02x" : "\\u%04x", c));
              } else {
                result.appendCodePoint(c);
              }
            });
    return result.toString();
  }

  /** An enum constant as files and messages spell it. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** What went wrong with a file, without the name of an exception class. */
  public static String cause(IOException error) {
    if (error instanceof NoSuchFileException) {
      return error.getMessage() + ": no such file or folder";
    }
    if (error instanceof AccessDeniedException) {
      return error.getMessage() + ": permission denied";
    }
    if (error instanceof FileAlreadyExistsException) {
      return error.getMessage() + ": a file is in the way";
    }
    if (error instanceof DirectoryNotEmptyException) {
      return error.getMessage() + ": something still writes to this folder";
    }
    return String.valueOf(error.getMessage());
  }

  /** A sentence without its full stop, to stand within another. */
  public static String clause(String sentence) {
    return sentence.replaceFirst("\\.$", "");
  }
}
