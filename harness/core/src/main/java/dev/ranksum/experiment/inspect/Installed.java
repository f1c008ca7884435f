package dev.ranksum.experiment.inspect;

import java.util.regex.Pattern;

/**
 * A program or a library that a case runs, and does not build.
 *
 * @param path where it really lies, as the case sees it
 */
public record Installed(boolean isLibrary, String name, String hash, String path) {
  private static final Pattern OF_THE_SYSTEM = Pattern.compile("(/usr)?/(s?bin|lib\\w*|share)/.*");
  private static final Pattern RUNS_OTHERS =
      Pattern.compile(
          "(ba|da|z)?sh|(python|perl|ruby|lua|tclsh)[\\d.]*|java|julia|node|Rscript|mpi(run|exec).*|[saj]s?run|env|c?make|ctest");

  /**
   * Whether the project's own CI may have installed it: a program that is no part of the system,
   * and no interpreter or launcher.
   */
  public boolean mayBeUnderTest() {
    return !isLibrary && !OF_THE_SYSTEM.matcher(path).matches() && !runsOthers();
  }

  /** Whether it is an interpreter or a launcher. */
  public boolean runsOthers() {
    return runsOthers(name);
  }

  public static boolean runsOthers(String program) {
    return RUNS_OTHERS.matcher(program).matches();
  }
}
