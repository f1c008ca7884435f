package dev.ranksum.setup.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CmakeCacheTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      BUILD_TESTING:BOOL=OFF            |                     | -DBUILD_TESTING=ON
      build_unittests:BOOL=             |                     | -Dbuild_unittests=ON
      FooEnableTests:STRING=no          |                     | -DFooEnableTests=ON
      SKIP_TESTS:BOOL=TRUE              |                     | -DSKIP_TESTS=OFF
      FOO_CHECKS:BOOL=0                 | Build the self test suite and its tests | -DFOO_CHECKS=ON
      EXAMPLES_ENABLE_C:BOOL=OFF        |                     | -DEXAMPLES_ENABLE_C=ON
      mpi:BOOL=OFF                      |                     | -Dmpi=ON
      H5_ENABLE_PARALLEL:BOOL=OFF       | Enable parallel build (requires MPI) | -DH5_ENABLE_PARALLEL=ON
      BUILD_PARALLEL:BOOL=OFF           | Use threads         |
      BUILD_TESTING:BOOL=ON             |                     |
      SKIP_TESTS:BOOL=OFF               |                     |
      BUILD_TESTING:INTERNAL=OFF        |                     |
      USE_LATEST:BOOL=OFF               |                     |
      ENABLE_GPU_AWARE_MPI:BOOL=OFF     |                     |
      FOO_TEST_COVERAGE:BOOL=OFF        |                     |
      FOO_TEST_WITH_VALGRIND:BOOL=OFF   |                     |
      DOWNLOAD_TEST_DATA:BOOL=OFF       |                     |
      MPI_CXX_SKIP_MPICXX:BOOL=OFF      |                     |
      """)
  void aSwitchIsWorthATrialByItsWords(String entry, String help, String flipped) {
    CmakeCache cache = CmakeCache.parse((help == null ? "" : "//" + help + "\n") + entry);
    assertThat(cache.switches().stream().filter(Switch::isPromising).map(Switch::flipped))
        .isEqualTo(flipped == null ? List.of() : List.of(flipped));
  }

  @Property(seed = "1", tries = 200)
  void anyValueOutlivesTheSwitches(@ForAll @CharRange(from = ' ', to = '~') String value) {
    CmakeCache cache =
        CmakeCache.parse("//On\nA:BOOL=ON\n\n//Where\nB:PATH=" + value + "\nA-ADVANCED:INTERNAL=1");
    assertThat(CmakeCache.parse(cache.withoutSwitches()).entries())
        .containsExactly(new CmakeCache.Entry("B", "PATH", value, ""));
  }
}
