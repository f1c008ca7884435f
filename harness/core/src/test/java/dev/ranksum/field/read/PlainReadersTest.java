package dev.ranksum.field.read;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.read.plain.NpyReader;
import dev.ranksum.field.read.plain.RawReader;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlainReadersTest {
  @TempDir static Path folder;
  private static Written written;

  @BeforeAll
  static void write() throws Exception {
    Tools.require("gfortran");
    written = Written.by("plain.py", folder);
  }

  static Stream<String> files() {
    return written.files();
  }

  private static FieldReader raw(ByteOrder order, boolean fortran, long... sizes) {
    return new RawReader(
        CellType.FLOAT64,
        Arrays.stream(sizes).mapToObj(size -> new Dimension("", size)).toList(),
        order,
        0,
        fortran);
  }

  private static FieldReader readerOf(String file) {
    if (file.endsWith(".npy")) {
      return new NpyReader();
    }
    return file.endsWith(".raw")
        ? raw(BIG_ENDIAN, false, 4, 5, 6)
        : raw(ByteOrder.nativeOrder(), true, 3, 4, 2);
  }

  @ParameterizedTest
  @MethodSource("files")
  void eachArrayHasItsValues(String file) throws IOException {
    written.check(file, readerOf(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"one.rec", "steps.rec", "stream.rec"})
  void anOpenAxisTakesWhatTheFileHolds(String file) throws IOException {
    written.check(file, raw(ByteOrder.nativeOrder(), true, 3, 4, -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fortran.npy", "version2.npy", "big.raw", "steps.rec"})
  void damageGivesValuesOrNamesTheFile(String file) throws IOException {
    new Damaged(folder.resolve(file), readerOf(file)).check();
  }

  @Test
  void aWrongShapeAndAStructuredArrayAreRefused() {
    assertThatThrownBy(
            () -> raw(BIG_ENDIAN, false, 4, 5).open(Member.at(folder.resolve("big.raw"))))
        .hasMessageContainingAll("big.raw", "has 960 bytes", "takes 160 bytes");
    assertThatThrownBy(() -> new NpyReader().open(Member.at(folder.resolve("structured.npy"))))
        .hasMessageContainingAll("structured.npy", "Save each member");
  }
}
