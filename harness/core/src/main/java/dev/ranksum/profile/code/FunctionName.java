package dev.ranksum.profile.code;

import dev.ranksum.model.code.SourceName;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name by which a baseline knows a function. {@link SourceName} makes it one to read. */
public final class FunctionName {
  /** What compilers and Callgrind add to a copy, an OpenMP body or a recursive call. */
  private static final Pattern COPY =
      Pattern.compile(
          "( \\[clone [^]]*])+$|(\\.(constprop|isra|part|cold|lto_priv|_omp_fn|llvm|omp_outlined)[.\\w]*)+$");

  private static final Pattern OF_A_FORTRAN_MODULE = Pattern.compile("__(\\w+)_MOD_(\\w+)");

  /** The number that gfortran gives a contained procedure. */
  private static final Pattern CONTAINED = Pattern.compile("(?<=^\\w{1,63})\\.\\d+$");

  /** Before version 17, Clang names the code of a region or a task by a number alone. */
  public static final String OF_OPENMP = "(code of OpenMP)";

  private FunctionName() {}

  /** Whether a symbol is the code of a parallel region or a task. */
  public static boolean isOfARegion(String symbol) {
    return symbol.startsWith(".omp")
        || symbol.contains("._omp_fn")
        || symbol.contains(".omp_outlined");
  }

  public static String of(String symbol) {
    if (symbol.startsWith(".omp")) {
      return OF_OPENMP;
    }
    String name = COPY.matcher(symbol.replaceFirst("'\\d+$", "")).replaceFirst("");
    name = CONTAINED.matcher(name).replaceFirst("");
    Matcher fortran = OF_A_FORTRAN_MODULE.matcher(name);
    return fortran.matches() ? fortran.group(2) : withoutParameters(name);
  }

  public static String of(String symbol, String file) {
    String name = of(symbol);
    return SourceName.isFortran(file) ? name.replaceFirst("(?<!_)_$", "") : name;
  }

  /** Stands for all the functions of an object that has no symbols. */
  public static String unnamedIn(String object) {
    return "(unnamed, in " + object.substring(object.lastIndexOf('/') + 1) + ")";
  }

  /**
   * A C++ function keeps its name when a parameter is added, and its line tells overloads apart.
   */
  private static String withoutParameters(String name) {
    int end = name.replaceFirst("( const| &&?)+$", "").length();
    if (end == 0 || name.charAt(end - 1) != ')') {
      return name;
    }
    int depth = 0;
    for (int i = end - 1; i > 0; i--) {
      depth += name.charAt(i) == ')' ? 1 : name.charAt(i) == '(' ? -1 : 0;
      if (depth == 0) {
        return name.substring(0, i);
      }
    }
    return name;
  }
}
