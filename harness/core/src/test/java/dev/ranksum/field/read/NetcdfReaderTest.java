package dev.ranksum.field.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.hdf5.Hdf5Reader;
import dev.ranksum.field.read.netcdf.NetcdfReader;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetcdfReaderTest {
  @TempDir static Path folder;
  private static Written written;

  @BeforeAll
  static void write() throws Exception {
    Tools.require("ncmpigen");
    written = Written.by("netcdf.py", folder);
  }

  static Stream<String> files() {
    return written.files();
  }

  private static FieldReader readerOf(String file) {
    return file.endsWith("4.nc") ? new Hdf5Reader() : new NetcdfReader();
  }

  @ParameterizedTest
  @MethodSource("files")
  void eachVariableReadsAsInNetcdfsLibrary(String file) throws IOException {
    written.check(file, readerOf(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cdf1.nc", "netcdf4.nc"})
  void theUnlimitedDimensionCountsSteps(String name) throws IOException {
    try (FieldFile file = readerOf(name).open(Member.at(folder.resolve(name)))) {
      assertThat(file.variables())
          .filteredOn(variable -> variable.name().equals("short"))
          .flatMap(Variable::dimensions)
          .containsExactly(new Dimension("time", 4, true), new Dimension("x", 5));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cdf1.nc", "cdf5.nc", "lone-record.nc", "pnetcdf2.nc", "classic4.nc"})
  void damageGivesValuesOrNamesTheFile(String file) throws IOException {
    new Damaged(folder.resolve(file), readerOf(file)).check();
  }
}
