package dev.ranksum.setup.suite;

import dev.ranksum.setup.trial.Reply;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What configuring a CMake project gave.
 *
 * @param flipped the switches that differ from the project's defaults
 * @param flags of all its compilers' commands, and the languages as {@code language=CUDA}
 * @param foreign the options that only downloaded projects declare
 * @param mpi whether it links to MPI, or a test names a launcher
 * @param countsCores whether its CMake code asks how many cores the machine has
 * @param installs whether its tests need it installed
 */
record Configured(
    List<Switch> flipped,
    Reply reply,
    CmakeCache cache,
    TestFiles tests,
    TestPrograms programs,
    Set<String> flags,
    Set<String> foreign,
    boolean mpi,
    boolean countsCores,
    Installing installs) {
  private static final Pattern GPU = Pattern.compile("language=(CUDA|HIP)|-fsycl|--offload-arch.*");
  private static final Pattern SANITIZER = Pattern.compile("-fsanitize=.*");
  private static final Pattern COVERAGE =
      Pattern.compile("--?coverage|-fprofile-(arcs|instr-generate)|-ftest-coverage");
  private static final Pattern THIS_PROCESSOR =
      Pattern.compile("-march=native|-mcpu=native|-mavx512\\w+|-x(Host|HOST|\\w+-AVX512)");

  enum Installing {
    NEEDLESS,
    NEEDED,
    /** It is needed, but may also write outside the build. */
    UNSAFE
  }

  static Configured failed(List<Switch> flipped, Reply reply, CmakeCache cache) {
    return new Configured(
        flipped,
        reply,
        cache,
        TestFiles.NONE,
        TestPrograms.NONE,
        Set.of(),
        Set.of(),
        false,
        false,
        Installing.NEEDLESS);
  }

  /** Why this must not take the place of an earlier one, whatever tests it has. */
  Optional<String> harmBeside(Configured earlier) {
    if (!reply.succeeded()) {
      return Optional.of(reply.ending());
    }
    if (hasGpuCode() && !earlier.hasGpuCode()) {
      return Optional.of("it needs a GPU");
    }
    return (has(SANITIZER) && !earlier.has(SANITIZER)) || (has(COVERAGE) && !earlier.has(COVERAGE))
        ? Optional.of("it turns on a sanitizer or coverage")
        : Optional.empty();
  }

  /** The flag that lets the compiler use instructions which other processors lack. */
  Optional<String> processorFlag() {
    return flags.stream().filter(THIS_PROCESSOR.asMatchPredicate()).sorted().findFirst();
  }

  /** Whether the project leaves optimisation to its user. */
  boolean choosesNoOptimisation() {
    return cache.buildType().isEmpty() && flags.stream().noneMatch(flag -> flag.startsWith("-O"));
  }

  boolean hasGpuCode() {
    return has(GPU);
  }

  private boolean has(Pattern flag) {
    return flags.stream().anyMatch(flag.asMatchPredicate());
  }
}
