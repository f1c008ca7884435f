package dev.ranksum.field.read;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.field.array.Member;
import dev.ranksum.field.read.hdf5.Hdf5Reader;
import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class Hdf5ReaderTest {
  @TempDir static Path folder;
  private static Written written;

  @BeforeAll
  static void write() throws Exception {
    written = Written.by("hdf5.py", folder);
  }

  static Stream<String> files() {
    return written.files();
  }

  @ParameterizedTest
  @MethodSource("files")
  void eachVariableHasItsValuesOrARefusal(String file) throws IOException {
    written.check(file, new Hdf5Reader());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "meaning-earliest.h5",
        "user-block-latest.h5",
        "filters-earliest.h5",
        "types-earliest.h5",
        "links-earliest.h5"
      })
  void damageGivesValuesOrNamesTheFile(String file) throws IOException {
    new Damaged(folder.resolve(file), new Hdf5Reader()).check();
  }

  @Test
  void aFileThatItsWriterLeftOpenIsRefused() {
    assertThatThrownBy(() -> new Hdf5Reader().open(Member.at(folder.resolve("crashed.h5"))))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContainingAll("crashed.h5", "has not closed it");
  }
}
