package dev.ranksum.experiment.outline;

import dev.ranksum.experiment.outline.Outline.Content;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads Fortran by the first line of each statement. */
final class OutlineOfFortran {
  /** What begins with {@code !$} is for OpenMP, and no comment. */
  private static final String STRINGS = "|\"[^\"\n]*+\"|'[^'\n]*+'";

  private static final Pattern FREE = Pattern.compile("(?d)(!(?!\\$).*)" + STRINGS);
  private static final Pattern FIXED =
      Pattern.compile("(?dm)(^[cC*](?!\\$).*|(?<!^ {5})!(?!\\$).*)" + STRINGS);
  private static final Pattern GOES_ON_IN_FIXED_FORM = Pattern.compile(" {5}[^\\s0]|\t[1-9]");
  private static final Pattern PREFIX = Pattern.compile("^\\s*+(?:[!c*]\\$\\s++)?(?:\\d++\\s++)?");
  private static final Pattern BRACKETS = Pattern.compile("\\([^()]*+\\)|\\[[^\\[\\]]*+]");
  private static final Pattern ASSIGNS = Pattern.compile("\\w++\\s*+(?:%\\s*+\\w++\\s*+)*+=.*");
  private static final Pattern ENDS_A_PROCEDURE =
      Pattern.compile("end(?:\\s*+(?:subroutine|function|program)\\b.*)?");
  private static final Pattern STARTS_A_PROCEDURE =
      Pattern.compile("[\\w\\s*]*?\\b(?:subroutine|function|program)\\s++(\\w++).*");
  private static final Pattern CASE =
      Pattern.compile("(?:case|(?:type|class)\\s++(?:is|default))\\b[^;]*+");
  private static final Pattern INTERFACE =
      Pattern.compile("(end\\s*+|abstract\\s++)?interface\\b.*");
  private static final Pattern DOES_NOTHING =
      Pattern.compile(
          "(?:[!c*]\\$(?:omp|acc)\\s++)?end(?!\\s*+file).*|else|continue|block|contains|[^(\\[]*::.*"
              + "|(?:use|implicit|integer|real|double|complex|logical|character|type|class|dimension"
              + "|parameter|common|data|save|external|intrinsic|equivalence|namelist|include|import"
              + "|public|private|protected|module|submodule|procedure|sequence|format|enum|optional"
              + "|allocatable|pointer|target|intent|volatile|block\\s*+data|case)\\b.*");

  private record Procedure(int line, String name) {}

  private final Outline outline;
  private final Deque<Procedure> procedures = new ArrayDeque<>();
  private int interfaces;
  private boolean isAfterACase;

  private OutlineOfFortran(Outline outline) {
    this.outline = outline;
  }

  static Outline of(String text, boolean isFixed) {
    // Many a file is named as if it had the fixed form, and is compiled in the free one.
    boolean fixed =
        isFixed
            && !Pattern.compile("(?im)^ {0,4}(?:end|subroutine|module)\\b").matcher(text).find();
    Uncommented lines = Uncommented.of(text, fixed ? FIXED : FREE);
    OutlineOfFortran reader = new OutlineOfFortran(new Outline(lines.unindented()));
    Preprocessor preprocessor = new Preprocessor(reader.outline);
    Content content = Content.NOTHING;
    boolean goesOn = false;
    int previous = 0;
    for (int number = 1; number <= lines.bare().size(); number++) {
      String line = lines.bare().get(number - 1);
      boolean isMarked = fixed && GOES_ON_IN_FIXED_FORM.matcher(line).lookingAt();
      if (isMarked
          || (!line.isBlank() && preprocessor.take(number, line) == Preprocessor.Turn.NONE)) {
        if (goesOn || isMarked) {
          IntStream.rangeClosed(previous + 1, number).forEach(reader.outline::continueAt);
        } else {
          content = reader.begin(number, line);
        }
        previous = number;
        reader.outline.mark(number, content);
        goesOn = line.endsWith("&");
      }
    }
    return reader.outline;
  }

  private Content begin(int number, String line) {
    String text = withoutBrackets(PREFIX.matcher(line.toLowerCase(Locale.ROOT)).replaceFirst(""));
    // A statement with branches of its own, as for errors, runs only in part.
    if (isAfterACase && !text.matches("(?:if|allocate|deallocate)\\b.*")) {
      outline.startACaseAt(number);
    }
    isAfterACase = CASE.matcher(text).matches();
    if (ASSIGNS.matcher(text).matches()) {
      return Content.STATEMENT;
    }
    if (INTERFACE.matcher(text).matches()) {
      interfaces = Math.max(0, interfaces + (text.startsWith("end") ? -1 : 1));
      return Content.NOTHING;
    }
    if (interfaces > 0) {
      return Content.NOTHING;
    }
    if (ENDS_A_PROCEDURE.matcher(text).matches()) {
      if (!procedures.isEmpty()) {
        Procedure ended = procedures.pop();
        outline.addFunction(ended.line(), number, List.of(ended.name()));
      }
      return Content.NOTHING;
    }
    Matcher start = STARTS_A_PROCEDURE.matcher(text);
    if (start.matches()) {
      procedures.push(new Procedure(number, start.group(1)));
      return Content.STATEMENT;
    }
    return DOES_NOTHING.matcher(text).matches() ? Content.NOTHING : Content.STATEMENT;
  }

  private static String withoutBrackets(String text) {
    String shorter = text;
    for (int length = -1; length != shorter.length(); ) {
      length = shorter.length();
      shorter = BRACKETS.matcher(shorter).replaceAll(" ");
    }
    return shorter.strip();
  }
}
