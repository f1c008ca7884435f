package dev.ranksum.field.read.vtk;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.Loaded;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With files that VTK and meshio write, of 6 x 4 x 2 cells whose values spell their indices. */
class VtkReaderTest {
  @TempDir static Path folder;

  @BeforeAll
  static void write() throws Exception {
    try (InputStream script = VtkReaderTest.class.getResourceAsStream("write.py")) {
      Python.run(folder, new String(script.readAllBytes(), UTF_8));
    }
  }

  private static Map<String, Loaded> read(String name) throws IOException {
    return Loaded.from(new VtkReader(), folder.resolve(name));
  }

  private static List<String> forms(String extension) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("forms"))) {
      return files
          .map(file -> "forms/" + file.getFileName())
          .filter(name -> name.endsWith(extension))
          .sorted()
          .toList();
    }
  }

  private static Sandbox.Result compare(String before, String now) {
    return new Sandbox(folder).ranksum("compare", before, now);
  }

  @Test
  void everyEncodingOfAnImageHasItsValuesInPlace() throws IOException {
    Map<String, Loaded> image = read("whole.vti");
    assertThat(image).containsOnlyKeys("Geometry", "u", "v", "p", "id", "small");
    assertThat(image.get("v").shape()).isEqualTo("[z=3, y=5, x=7, component=3]");
    assertThat(image.get("p").shape()).isEqualTo("[z=2, y=4, x=6]");
    for (int cell = 0; cell < 48; cell++) {
      int code = cell % 6 + 10 * (cell / 6 % 4) + 100 * (cell / 24);
      assertThat(image.get("p").values().get(cell)).isEqualTo(code - 0.25);
      assertThat(image.get("small").integer(cell)).isEqualTo("" + -code);
      assertThat(image.get("id").integer(cell)).isEqualTo("" + ((1L << 60) + code));
    }
    assertThat(forms(".vti")).hasSize(37);
    for (String form : forms(".vti")) {
      assertThat(read(form)).as(form).isEqualTo(image);
    }
  }

  @Test
  void everyEncodingOfAMeshHasItsValuesAtTheirPlaces() throws IOException {
    assertThat(forms(".vtu")).hasSize(41);
    for (String form : forms(".vtu")) {
      Map<String, Loaded> mesh = read(form);
      assertThat(mesh.get("u").values()).as(form).hasSize(105);
      assertThat(mesh.get("CellTypes").values()).as(form).hasSize(48).containsOnly(12.0);
      for (int point = 0; point < 105; point++) {
        assertThat(mesh.get("u").values().get(point))
            .as(form)
            .isEqualTo(code(mesh.get("Points"), point) + 0.5);
      }
      for (int cell = 0; cell < 48; cell++) {
        assertThat(mesh.get("id").integer(cell))
            .as(form)
            .isEqualTo("" + ((1L << 60) + code(mesh.get("Cells"), cell)));
      }
    }
  }

  private static int code(Loaded places, int place) {
    int code = 0;
    for (int axis = 2; axis >= 0; axis--) {
      code = 10 * code + (int) (places.values().get(3 * place + axis) * 10 + 0.1);
    }
    return code;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "four.pvti",
        "ghosts.pvti",
        "four.pvtr",
        "ghosts.pvtr",
        "four.pvts",
        "ghosts.pvts"
      })
  void thePiecesOfAGridMakeTheWhole(String name) throws IOException {
    assertThat(read(name)).isEqualTo(read(name.replaceFirst(".*\\.p", "whole.")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ghosts.pvti",
        "ghosts.pvtu",
        "forms/ascii-None-32-Little.vti",
        "forms/base64-ZLib-32-Big.vtu"
      })
  void anyBoxIsAPartOfTheWhole(String name) throws IOException {
    Random random = new Random(1);
    for (Variable variable : new VtkReader().open(Member.at(folder.resolve(name))).variables()) {
      List<Double> whole = Loaded.of(variable).values();
      Box all = Box.whole(variable.dimensions());
      for (int round = 0; round < 10; round++) {
        Box box = all;
        for (int axis = 0; axis < all.axes(); axis++) {
          int start = random.nextInt(all.count(axis));
          box = box.with(axis, start, 1 + random.nextInt(all.count(axis) - start));
        }
        Cells cells = new Cells(box.cells());
        variable.read(box, cells);
        box.forEachRow(
            (index, at, length) -> {
              int flat = 0;
              for (int axis = 0; axis < index.length; axis++) {
                flat = flat * all.count(axis) + (int) index[axis];
              }
              assertThat(Arrays.stream(cells.values(), at, at + length).boxed().toList())
                  .isEqualTo(whole.subList(flat, flat + length));
            });
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "whole.vtu, four.pvtu",
    "four.pvtu, ghosts.pvtu",
    "whole.vtu, forms/meshio-zlib-UInt32.vtu",
    "whole.vtu, rounded.vtu",
    "faces1.vtp, faces2.vtp",
    "whole.vti, ghosts.pvti"
  })
  void anotherPartitionOrOrderPasses(String before, String now) {
    compare(before, now).expect(OK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cell.vtu     | p: 1 of 48 cells            | (x=0.35, y=0.25, z=0.15)
          id.vtu       | id: 1 of 48 cells           | (x=0.35, y=0.25, z=0.15)
          nudged.vtu   | Points: 1 of 315 cells      | (x=0.3, y=0.2, z=0.1, component=0)
          moved.vtu    | Points                      | x=0.39, y=0.2, z=0.1
          relinked.vtu | Cells: 1 of 144 cells       | x=0.35, y=0.25, z=0.15
          twisted.vtu  | Connectivity: 1 of 144      | x=0.35, y=0.25, z=0.15
          retyped.vtu  | CellTypes: 1 of 48 cells    | (x=0.35, y=0.25, z=0.15)
          hole.vtu     | 47                          | (x=0.35, y=0.25, z=0.15)
          copy.pvtu    | u: 1 of 106 cells           | (x=0.2, y=0.1, z=0.1)
          """)
  void aFaultOfAMeshIsRedAndHasItsPlace(String now, String finding, String place) {
    compare("whole.vtu", now).expect(REGRESSED, finding, place);
  }

  @Test
  void aWrongCopyOfASharedGridPointIsRed() {
    compare("whole.vti", "seam.pvti").expect(REGRESSED, "u: 1 of 105 cells", "(z=0, y=0, x=3)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"vti", "vtu"})
  void aMissingPieceIsNeverGreen(String kind) throws IOException {
    String listing = Files.readString(folder.resolve("four.p" + kind));
    Files.writeString(
        folder.resolve("short.p" + kind), listing.replaceFirst("<Piece [^>]*four_1[^>]*>", ""));
    compare("whole." + kind, "short.p" + kind).expect(REGRESSED, "x=");
    Files.writeString(folder.resolve("lost.p" + kind), listing.replace("four_1", "gone_1"));
    assertThatThrownBy(() -> read("lost.p" + kind))
        .hasMessageContainingAll("gone_1", "is not there");
  }

  @ParameterizedTest
  @CsvSource({"legacy.vtk, legacy format", "lzma.vtu, Write it with zlib"})
  void whatIsNotReadIsRefusedWithAWayOut(String name, String words) {
    assertThatThrownBy(() -> read(name))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContainingAll(name, words);
  }

  @Test
  void aCutFileNeverReads() throws IOException {
    Random random = new Random(2);
    for (String form : forms("")) {
      byte[] whole = Files.readAllBytes(folder.resolve(form));
      for (int length :
          List.of(random.nextInt(whole.length - 2), whole.length - 2 - random.nextInt(40))) {
        assertThat(damaged(Arrays.copyOf(whole, length)))
            .as("%s cut to %d", form, length)
            .isEmpty();
      }
    }
  }

  @Test
  void aFlippedByteGivesValuesOrAnError() throws IOException {
    Random random = new Random(3);
    List<String> names = new ArrayList<>(forms(""));
    names.addAll(List.of("ghosts.pvti", "ghosts.pvtu", "four.pvtr", "four.pvts", "faces1.vtp"));
    int refused = 0;
    for (int round = 0; round < 5 * names.size(); round++) {
      byte[] bytes = Files.readAllBytes(folder.resolve(names.get(round % names.size())));
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
      refused += damaged(bytes).isEmpty() ? 1 : 0;
    }
    assertThat(refused).isGreaterThan(names.size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"forms/raw-None-32-Little.vtu", "forms/binary-ZLib-64-Big.vti", "ghosts.pvti"})
  void anAbsurdSizeGivesTheSameValuesOrAnError(String name) throws IOException {
    String text = Files.readString(folder.resolve(name), ISO_8859_1);
    Optional<Loaded> truth = Optional.of(read(name).get("u"));
    Matcher size = Pattern.compile("(?:NumberOf\\w+|offset|Extent)=\"(?:0 )?(\\d+)").matcher(text);
    while (size.find()) {
      for (String absurd : List.of("-7", "2147483647", "999999999999999999", "1e99")) {
        String changed = text.substring(0, size.start(1)) + absurd + text.substring(size.end(1));
        Optional<Loaded> read = damaged(changed.getBytes(ISO_8859_1)).map(all -> all.get("u"));
        // A listing that leaves a part of the grid out leaves fill values there.
        assertThat(read.filter(u -> u.values().stream().noneMatch(Cells::isFill)))
            .as(size.group() + " as " + absurd)
            .isIn(Optional.empty(), truth);
      }
    }
  }

  @Test
  void onlyTheEntitiesOfXmlItselfAreExpanded() throws IOException {
    String text = Files.readString(folder.resolve("forms/ascii-None-32-Little.vti"));
    assertThat(damaged(text.replace("\"u\"", "\"u &lt; &#49;\"").getBytes(UTF_8)).orElseThrow())
        .containsKey("u < 1");
    String declared = "<!DOCTYPE VTKFile [<!ENTITY name SYSTEM \"whole.vti\">]><VTKFile";
    assertThat(
            damaged(
                text.replace("<VTKFile", declared).replace("\"u\"", "\"&name;\"").getBytes(UTF_8)))
        .isEmpty();
  }

  /** Empty if it is refused, which must be by the name of a file. */
  private static Optional<Map<String, Loaded>> damaged(byte[] content) throws IOException {
    Files.write(folder.resolve("damaged"), content);
    try {
      return Optional.of(read("damaged"));
    } catch (CaseFailure e) {
      assertThat(e).hasMessageStartingWith(folder.toString());
      return Optional.empty();
    }
  }
}
