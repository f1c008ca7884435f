package dev.ranksum.profile.format.cube;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.testing.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CubeFormatTest {
  private static final List<String> PATHS =
      List.of("main", "main/!$omp do @a.f90:70", "main/!$omp do @a.f90:9", "main/MPI_Test");

  @TempDir Path folder;

  private static byte[] bytes(CubeFiles cube) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    cube.write(
        out,
        (path, location) -> PATHS.indexOf(path) + 1,
        (path, location) -> (path.equals("main") ? 10 : 2) + location);
    return out.toByteArray();
  }

  private static CubeFiles cube() {
    return new CubeFiles(PATHS, 2, 2);
  }

  private static byte[] gzipped(byte[] plain) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(out)) {
      gzip.write(plain);
    }
    return out.toByteArray();
  }

  private Rows read(byte[] bytes, String... settings) throws IOException {
    return Rows.read(Files.write(folder.resolve("profile"), bytes), settings);
  }

  @Test
  void threadsPollingAndOpenMpConstructsKeepTheirIdentity() throws IOException {
    Rows rows = read(bytes(cube()));
    assertThat(rows.get("main||0.1|time")).isEqualTo(2);
    assertThat(rows.get("main||1.1|time_inclusive")).isEqualTo(13);
    assertThat(rows.get("main/!$omp do @a.f90||0|calls")).isEqualTo(3);
    assertThat(rows.get("main/!$omp do @a.f90 #2||0|calls")).isEqualTo(2);
    assertThat(rows.measures.get("main/MPI_Test||0|calls").gate()).isEqualTo(Gate.WHEN_NAMED);
    assertThat(rows.leftOut).singleElement().asString().contains("comp");
  }

  @Test
  void gzipAndWrongChecksumsDoNotMatter() throws IOException {
    byte[] bytes = bytes(cube());
    Rows plain = read(bytes);
    System.arraycopy("000001".getBytes(US_ASCII), 0, bytes, 148, 6);
    assertThat(read(bytes).values).isEqualTo(plain.values);
    assertThat(read(gzipped(bytes)).values).isEqualTo(plain.values);
  }

  @Test
  void callsOfOneFunctionFromTwoLinesAreOnePath() throws IOException {
    Rows rows =
        read(bytes(cube().withAnchor(xml -> xml.replace("calleeId=\"2\"", "calleeId=\"3\""))));
    assertThat(rows.get("main/MPI_Test||0|calls")).isEqualTo(7);
  }

  @Test
  void aCutFileGivesAllValuesOrAnError() throws IOException {
    Rows whole = read(bytes(cube()));
    for (byte[] bytes : List.of(bytes(cube()), gzipped(bytes(cube())))) {
      for (int length = 0; length < bytes.length; length += bytes.length / 60) {
        try {
          assertThat(read(Arrays.copyOf(bytes, length), "format=cube").values)
              .isEqualTo(whole.values);
        } catch (CaseFailure refusal) {
          assertThat(refusal).hasMessageContaining("profile: ").hasMessageContaining("cut short");
        }
      }
    }
  }

  /** Cube has no checksum over its numbers, so a changed one cannot be noticed. */
  @Test
  void aDamagedByteNeverCrashesTheReader() throws IOException {
    Random random = new Random(3);
    byte[] packed = bytes(cube().in(ByteOrder.BIG_ENDIAN, true));
    for (byte[] whole : List.of(bytes(cube()), packed, gzipped(packed))) {
      int[] used = IntStream.range(0, whole.length).filter(at -> whole[at] != 0).toArray();
      for (int i = 0; i < 250; i++) {
        byte[] bytes = whole.clone();
        bytes[used[random.nextInt(used.length)]] = (byte) random.nextInt(256);
        Throwable thrown = catchThrowable(() -> read(bytes, "format=cube"));
        if (thrown != null) {
          assertThat(thrown).isInstanceOf(CaseFailure.class).hasMessageContaining("profile:");
        }
      }
    }
  }

  @Test
  void absurdSizesAndNestingAreRefused() throws IOException {
    byte[] rows = bytes(cube());
    ByteBuffer.wrap(rows).order(ByteOrder.LITTLE_ENDIAN).putInt(512 + 18, Integer.MAX_VALUE);
    assertThatThrownBy(() -> read(rows))
        .hasMessageContaining("0.index: its count of 2147483647 rows");

    byte[] member = bytes(cube());
    System.arraycopy("77777777777".getBytes(US_ASCII), 0, member, 124, 11);
    assertThatThrownBy(() -> read(member)).hasMessageContaining("0.index: the archive ends inside");

    String nested = "<cnode calleeId=\"0\">".repeat(100_000);
    assertThatThrownBy(
            () -> read(bytes(cube().withAnchor(xml -> xml.replace("<program>", nested)))))
        .hasMessageContaining("anchor.xml: line 5: elements are nested too deeply");
    assertThatThrownBy(
            () ->
                read(
                    bytes(cube().withAnchor(xml -> xml.replace("Id=\"3\"/>", "Id=\"9999999\"/>")))))
        .hasMessageContaining("ids do not run from 0");
  }
}
