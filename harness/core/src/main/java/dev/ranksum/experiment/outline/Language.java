package dev.ranksum.experiment.outline;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The languages whose lines can be followed. */
public enum Language {
  C("c|cc|cp|cpp|cxx|c\\+\\+|cppm|ixx", "h|hh|hpp|hxx|h\\+\\+|inc|inl|ipp|tpp|txx|tcc|icc"),
  /** The part that runs on a GPU is not counted. */
  CUDA("cu|hip", "cuh"),
  FORTRAN("f90|f95|f03|f08|f18", "h90|i90"),
  FIXED_FORTRAN("f|for|ftn|f77", "fi|fh"),
  PYTHON("py", "(?!)");

  private final Pattern ofUnits;
  private final Pattern ofHeaders;

  Language(String units, String headers) {
    ofUnits = Pattern.compile("(?is).*\\.(" + units + ")");
    ofHeaders = Pattern.compile("(?is).*\\.(" + headers + ")");
  }

  public static Optional<Language> of(String file) {
    return Stream.of(values())
        .filter(one -> one.ofUnits.matcher(file).matches() || one.isHeader(file))
        .findFirst();
  }

  /** Whether a file is compiled only as a part of others. */
  public boolean isHeader(String file) {
    return ofHeaders.matcher(file).matches();
  }

  public Outline outline(String text) {
    return switch (this) {
      case C, CUDA -> OutlineOfC.of(text);
      case FORTRAN -> OutlineOfFortran.of(text, false);
      case FIXED_FORTRAN -> OutlineOfFortran.of(text, true);
      case PYTHON -> OutlineOfPython.of(text);
    };
  }
}
