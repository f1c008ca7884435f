package dev.ranksum.run.plan;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One option of {@code run}, as the command line, the engine and the Maven plugin all know it.
 *
 * @param flag its name on the command line, such as {@code --fail-on}
 * @param label what help calls its value
 * @param meaning its line of help, after which the type's choices are listed
 */
public record DeclaredOption<T>(
    String flag,
    String label,
    ValueType<T> type,
    Arity arity,
    Group group,
    RunAgain runAgain,
    String meaning) {
  /** How many values an option takes, and how they are told apart. */
  public enum Arity {
    /** The option is on or off. */
    SWITCH,
    ONE,
    /** One value each time that the option is given, since a value may hold commas. */
    REPEATED,
    /** Words with commas between them. */
    LIST;

    public boolean isMany() {
      return this == REPEATED || this == LIST;
    }
  }

  /** What an option is about, which decides who else has it besides {@code run}. */
  public enum Group {
    /** Which cases, and where. Every command that reads scenarios has these. */
    SELECTION,
    /** Which of those cases this run takes. {@code list} has these too. */
    SHARING,
    /** How the cases are measured. */
    MEASURING,
    /** What is red, and where the reports go. Every command that gives a verdict has these. */
    JUDGING,
    /** Whether this process starts the engine at all. These are no parameters of the engine. */
    PROCESS
  }

  /** Whether the command that a red run prints after "Run again" has the option too. */
  enum RunAgain {
    REPEATS,
    OMITS
  }

  /** The name of its engine parameter and of its Maven property. */
  public String property() {
    return propertyOf(flag);
  }

  /** {@code --fail-on} is {@code ranksum.failOn}. */
  public static String propertyOf(String flag) {
    return "ranksum."
        + Pattern.compile("-(.)")
            .matcher(flag.substring("--".length()))
            .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
  }

  /**
   * Whether a property's name, known or not, is meant to set something. A build's own property for
   * the version of Ranksum is not.
   */
  public static boolean isMeantAsProperty(String name) {
    return name.matches("(?is)ranksum\\.(?!(.*\\.)?version$).*");
  }
}
