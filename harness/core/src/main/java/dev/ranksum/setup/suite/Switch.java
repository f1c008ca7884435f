package dev.ranksum.setup.suite;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An option of a CMake project that is on or off. Its words only say whether it is worth a trial.
 *
 * @param help the sentence that the project describes it with
 */
record Switch(String name, boolean on, String help) {
  private static final Pattern TESTS =
      anyOf("(unit|self|c|reg|build)?test(s|ing|suite|ers?)?|regressions?");
  private static final Pattern EXAMPLES = anyOf("examples?|samples?|demos?|tutorials?");

  /** MPI decides which tests there are, and a general option has a shorter name than its parts. */
  static final Comparator<Switch> ORDER =
      Comparator.comparing((Switch one) -> !one.isMpi())
          .thenComparing(one -> !TESTS.matcher(one.words()).find())
          .thenComparing(one -> one.name.length())
          .thenComparing(Switch::name);

  private static final Pattern ON = Pattern.compile("(?i)on|true|yes|y|1");
  private static final Pattern OFF = Pattern.compile("(?i)off|false|no|n|0|");
  private static final Pattern NEGATION = anyOf("no|disable|skip|without|omit|exclude");
  private static final Pattern MPI =
      Pattern.compile(
          "(\\w+ )*(use|with|enable|build|have|no|disable|without) mpi( support)?"
              + "|(\\w+ )?mpi( (enabled?|support|on))?");
  private static final Pattern HELP_ON_MPI = anyOf("mpi");
  private static final Pattern HELP_ON_TESTS =
      Pattern.compile(
          "(?i)^(build|enable|compile|generate|include|add)\\b.{0,40}\\btest(s|ing)\\b");
  private static final Pattern PROCESSOR = anyOf("native|march|host|avx ?512\\w*");

  /** Each of these would change what the tests are, or make them need more than this machine. */
  private static final Pattern UNWANTED =
      anyOf(
          "gpus?|cuda|hip|rocm|sycl|opencl|openacc|offload\\w*|nccl"
              + "|\\w*sanitiz\\w*|[atm]san|ubsan|coverage|[gl]cov|codecov|valgrind|memcheck|fuzz\\w*"
              + "|download\\w*|fetch\\w*|network|internet|online|remote|docker|containers?"
              + "|bench\\w*|perf|performance|profil\\w*|long|large|slow|heavy|expensive|stress|nightly"
              + "|install\\w*|tidy|werror|failing|broken");

  private static Pattern anyOf(String words) {
    return Pattern.compile("\\b(" + words + ")\\b", Pattern.CASE_INSENSITIVE);
  }

  /** Some projects declare a switch as a string. */
  static Optional<Switch> of(String name, String type, String value, String help) {
    boolean on = ON.matcher(value).matches();
    boolean switches =
        type.equals("BOOL")
            || (type.equals("STRING") && value.matches("(?i)on|off|true|false|yes|no"));
    return switches && !name.startsWith("CMAKE_") && (on || OFF.matcher(value).matches())
        ? Optional.of(new Switch(name, on, help))
        : Optional.empty();
  }

  /** The argument of cmake that flips it. */
  String flipped() {
    return "-D" + name + (on ? "=OFF" : "=ON");
  }

  /** Whether flipping it may give the project more tests, or MPI. */
  boolean isPromising() {
    String words = words();
    return on == NEGATION.matcher(words).find()
        && (isMpi()
            || TESTS.matcher(words).find()
            || EXAMPLES.matcher(words).find()
            || HELP_ON_TESTS.matcher(help).find())
        && !UNWANTED.matcher(words).find();
  }

  boolean isMpi() {
    return MPI.matcher(words()).matches()
        || (words().matches(".*\\bparallel") && HELP_ON_MPI.matcher(help).find());
  }

  boolean mayTuneForThisProcessor() {
    return on && PROCESSOR.matcher(words() + " " + help).find();
  }

  private String words() {
    return name.replaceAll("(?<=[a-z])(?=[A-Z])|[_.-]+", " ").toLowerCase(Locale.ROOT);
  }
}
