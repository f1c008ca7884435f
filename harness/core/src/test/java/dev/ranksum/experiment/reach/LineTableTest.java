package dev.ranksum.experiment.reach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineTableTest {
  private static Optional<LineTable> read(ByteBuffer lines, ByteBuffer strings) {
    BitSet all = new BitSet();
    all.set(1, 1000);
    return LineTable.read(
        lines, strings, path -> Optional.of(all).filter(unused -> path.endsWith("main.c")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-gdwarf-2", "-gdwarf-4 -no-pie", "-g -gz"})
  void itsRowsAreThoseOfReadelfAndDamageIsNoError(String flags, @TempDir Path folder)
      throws Exception {
    Tools.require("readelf");
    Sandbox project = new Sandbox(folder);
    project.write(
        "main.c",
        "int dropped(int n) { return 3 * n; }\n"
            + "int main(int n, char **words) {\n  int sum = 0;\n  while (n--)\n"
            + "\n".repeat(300)
            + "    sum += *words[n];\n  return sum;\n}\n");
    project.write("ask.sh", ObjectFile.scriptFor("main"));
    project.shell(
        "cc -O2 -ffunction-sections -Wl,--gc-sections -o main main.c "
            + flags
            + " && sh ask.sh > answer && readelf -W --debug-dump=decodedline main"
            + " | awk '$2 ~ /^[0-9]+$/ && $2 > 1 { print $2, $3, $NF == \"x\" }' > rows");
    ObjectFile file = ObjectFile.read(folder.resolve("answer"));
    List<String> rows =
        read(file.lines(), file.strings()).orElseThrow().files().stream()
            .flatMap(one -> one.rows().stream())
            .map(
                row ->
                    "%d 0x%x %d"
                        .formatted(row.line(), row.address(), row.startsAStatement() ? 1 : 0))
            .toList();
    assertThat(rows).hasSizeGreaterThan(5).isEqualTo(project.read("rows").lines().toList());
    assertThat(file.units()).contains("main.c");

    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 3000; i++) {
      byte[] bytes = new byte[file.lines().remaining()];
      file.lines().get(0, bytes);
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      refused += read(ByteBuffer.wrap(bytes), file.strings()).isEmpty() ? 1 : 0;
    }
    assertThat(refused).isPositive();
  }
}
