package dev.ranksum.setup.build;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A program that a build makes.
 *
 * @param path from the build's folder
 * @param mpi whether it, or a library of its, starts MPI
 * @param mpiFunctions how many different ones it calls itself
 * @param debugInformation false only for a binary that is known to lack it
 * @param takesCounters false for one that is known to be static, or to have another allocator
 */
public record Executable(
    String path,
    boolean mpi,
    int mpiFunctions,
    boolean debugInformation,
    boolean kokkos,
    boolean openMp,
    boolean takesCounters,
    long bytes) {
  private static final Pattern ASIDE =
      Pattern.compile(
          "(?i)(?<![a-z])(unit)?(test(s|ing|suite)?|checks?|examples?|demos?|tools?|utils?)(?![a-z])"
              + "|(?-i:[a-z]Tests?(?![a-z]))");

  /** The likeliest to be the code that a project of this name is about comes first. */
  static Comparator<Executable> likeliestIn(String project) {
    return Comparator.comparing((Executable one) -> isAside(one.path))
        .thenComparing(one -> !one.mpi)
        .thenComparing(one -> !one.name().equalsIgnoreCase(project))
        .thenComparing(one -> !one.name().toLowerCase(Locale.ROOT).contains(project))
        .thenComparing(one -> -one.mpiFunctions)
        .thenComparing(one -> -one.bytes)
        .thenComparing(Executable::path);
  }

  /** Whether a path is that of a test, an example or a tool. */
  public static boolean isAside(String path) {
    return ASIDE.matcher(path).find();
  }

  /** Whether it seems to be another's code with other constants, such as a smaller problem. */
  public boolean isVariantOf(Executable other) {
    return !equals(other)
        && name().contains(other.name())
        && mpi == other.mpi
        && mpiFunctions == other.mpiFunctions
        && Math.abs(bytes - other.bytes) <= other.bytes / 20;
  }

  public String name() {
    return Path.of(path).getFileName().toString();
  }
}
