package dev.ranksum.instrument.memcheck;

import java.util.List;
import java.util.Optional;

/**
 * One error of Memcheck's, whoever caused it.
 *
 * @param kind Memcheck's word, such as {@code InvalidRead}
 * @param what its sentence
 * @param remarks what it adds about the address or the value
 */
record MemcheckError(String kind, String what, Stack stack, List<Remark> remarks, long times) {
  /** A sentence, and the stack that follows it, if one does. */
  record Remark(String text, Stack stack) {}

  MemcheckError repeated(long count) {
    return new MemcheckError(kind, what, stack, remarks, count);
  }

  Optional<Remark> remarkWith(String words) {
    return remarks.stream().filter(remark -> remark.text().contains(words)).findFirst();
  }
}
