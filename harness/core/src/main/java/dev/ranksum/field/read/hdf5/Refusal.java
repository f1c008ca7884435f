package dev.ranksum.field.read.hdf5;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import io.jhdf.exceptions.UnsupportedHdfException;
import java.util.concurrent.Callable;

/** Why something cannot be read, and the way out, in whole sentences. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason);
  }

  private Refusal(String reason, Throwable cause) {
    super(reason, cause);
  }

  /** jHDF believes every size and pointer, so damage can exhaust its memory or its stack. */
  static <T> T guard(Callable<T> step) {
    try {
      return step.call();
    } catch (Exception | StackOverflowError | OutOfMemoryError e) {
      Throwable root = e;
      while (!(root instanceof Refusal || root instanceof CaseFailure) && root.getCause() != null) {
        root = root.getCause();
      }
      if (root instanceof Refusal || root instanceof CaseFailure) {
        throw (RuntimeException) root;
      }
      throw new Refusal(reasonFor(root), root);
    }
  }

  private static String reasonFor(Throwable cause) {
    if (cause instanceof OutOfMemoryError) {
      return "it is damaged, or its chunks are too large or too many for Java's memory. Raise -Xmx, or convert the file: h5repack -l CONTI IN OUT.";
    }
    String detail =
        Words.shortened(requireNonNullElse(cause.getMessage(), "no sound structure"), 120);
    return cause instanceof UnsupportedHdfException
        ? "it uses a feature of HDF5 that is not read ("
            + detail
            + "). Convert the file: h5repack -l CONTI IN OUT."
        : "it is damaged, or in a form that is not read ("
            + detail
            + "). If h5dump reads it, convert the file: h5repack -l CONTI IN OUT.";
  }

  /** Whether jHDF met something that it does not know, such as an enum with a negative value. */
  boolean isOfFeature() {
    return getCause() instanceof UnsupportedHdfException
        || getCause() instanceof ArithmeticException
        || reason().contains("Unrecognized datatype version");
  }

  String reason() {
    return requireNonNull(getMessage());
  }
}
