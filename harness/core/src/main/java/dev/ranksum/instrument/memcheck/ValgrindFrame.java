package dev.ranksum.instrument.memcheck;

import dev.ranksum.profile.code.FunctionName;
import dev.ranksum.profile.code.Place;
import java.util.regex.Pattern;

/**
 * One frame of a stack, as Valgrind knows it. What it does not know is empty, or 0.
 *
 * @param address where the instruction was loaded
 */
record ValgrindFrame(long address, String object, String function, String file, int line) {
  /** Valgrind's own malloc and memcpy, and the libraries of the languages. */
  private static final Pattern RUNTIME =
      Pattern.compile(
          "(vgpreload_.*|lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\\+\\+|c\\+\\+(abi)?|gfortran|quadmath|gomp|i?omp5?|ifcore(mt)?|imf|intlc|flang|ffi)(-[\\p{XDigit}.]+)?)\\.so.*");

  private static final Pattern MPI =
      Pattern.compile(
          "(lib(mpi(_(mpifh|usempi\\w*|cxx|abi|cray|gnu\\w*|intel\\w*|ibm\\w*)|ch\\w*|fort|cxx)?|open-(pal|rte)|pmi[x2]?|uc[pstm]|fabric)|(lib)?mca_\\w+)(-[\\p{XDigit}.]+)?\\.so.*");

  /** The dynamic loader and Python. Both have reports that no program can mend. */
  private static final Pattern HOST =
      Pattern.compile("ld(64|-linux.*|-[\\d.]+)?\\.so.*|(lib)?python[\\d.]*[mdt]?(\\.so.*)?");

  /** Whether it only does what its caller asks for. */
  boolean isOfARuntime() {
    return RUNTIME.matcher(objectName()).matches();
  }

  boolean isOfOpenMp() {
    return objectName().matches("lib(gomp|i?omp).*");
  }

  /** By its name, an MPI is also known where it is linked statically. */
  boolean isOfMpi() {
    return function.startsWith("PMPI_") || MPI.matcher(objectName()).matches();
  }

  boolean isOfAHost() {
    return HOST.matcher(objectName()).matches();
  }

  private String objectName() {
    return object.substring(object.lastIndexOf('/') + 1);
  }

  /** It has a name in any case, since its address is not one that could be looked up. */
  Place toPlace() {
    String name =
        function.isEmpty() ? FunctionName.unnamedIn(object) : FunctionName.of(function, file);
    return new Place(object, address, name, name, file, line);
  }
}
