package dev.ranksum.instrument.memcheck;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemcheckFileTest {
  private static final String BLOCK = "Address 0x10 is 0 bytes after a block of size 8 alloc'd";

  /** Each frame is OBJECT:FUNCTION, the innermost first. */
  private static String stack(String frames) {
    return Stream.of(frames.split(" ", -1))
        .filter(frame -> !frame.isEmpty())
        .map(frame -> frame.split(":", 2))
        .map(
            parts ->
                "<frame><ip>0x10</ip><obj>/x/%s</obj><fn>%s</fn></frame>\n"
                    .formatted(parts[0], parts[1]))
        .collect(joining("", "<stack>\n", "</stack>\n"));
  }

  private static String error(int number, String kind, String at, String remark, String made) {
    return "<error>\n<unique>%d</unique><kind>%s</kind><what>of size 8</what>\n%s<auxwhat>%s</auxwhat>\n%s</error>\n"
        .formatted(number, kind, stack(at), remark, stack(made));
  }

  private static String whole(String errors) {
    return "<?xml version=\"1.0\"?>\n<valgrindoutput>\n<args><arg>\u001b</arg></args>\n"
        + errors
        + "<status><state>FINISHED</state></status>\n</valgrindoutput>";
  }

  private static MemcheckFile read(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("memcheck", ".xml"), text);
    try {
      return MemcheckFile.read(new Source(file, "a.xml"));
    } finally {
      Files.delete(file);
    }
  }

  private static String twoErrors() {
    return whole(
        error(1, "InvalidRead", "app:main", BLOCK, "app:main")
            + error(2, "InvalidWrite", "app:main", BLOCK, "app:main"));
  }

  @Property(seed = "1", tries = 200)
  void aFileThatIsCutIsUnfinishedAndKeepsItsWholeErrors(@ForAll @IntRange(max = 999) int permille)
      throws IOException {
    String cut = twoErrors().substring(0, twoErrors().length() * permille / 1000);
    MemcheckFile file = read(cut);
    assertThat(file.finished()).isFalse();
    assertThat(file.errors()).hasSize(cut.split("</error>", -1).length - 1);
  }

  @Test
  void damageBeforeAnErrorIsRefused() throws IOException {
    assertThat(read(twoErrors()).finished()).isTrue();
    assertThatThrownBy(() -> read(twoErrors().replaceFirst("</kind>", "")))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining("a.xml");
  }

  @Test
  void anErrorWhoseCallerIsLostCountsOnlyIfNoOtherHasItsValue() throws IOException {
    String made = "Uninitialised value was created by a heap allocation";
    String errors =
        error(1, "UninitCondition", "libc.so.6:printf app:main", made, "app:main")
            + error(2, "UninitValue", "libc.so.6:mul none: libc.so.6:f", made, "app:main")
            + error(3, "UninitValue", "libc.so.6:mul none:", made, "app:other");

    MemcheckFile file = read(whole(errors.replace("<obj>/x/none</obj>", "")));

    assertThat(ErrorOwner.among(file.errors(), Set.of()))
        .flatMap(one -> one.sites().filter(site -> site.identifies()).toList())
        .map(site -> site.stack().get(0).function())
        .containsExactly("main", "other");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1 | InvalidRead     | libc.so.6:memcpy libmpi.so.40:PMPI_Send app:main | block | app:main
      0 | InvalidRead     | libnuma.so.1:f libmpi.so.40:PMPI_Init app:main   | block | libnuma.so.1:g libmpi.so.40:PMPI_Init app:main
      1 | InvalidRead     | app:add libmpich.so.12:PMPI_Reduce app:main      | block | libmpich.so.12:PMPI_Reduce app:main
      1 | InvalidWrite    | libmpi.so.40:PMPI_Recv app:main                  | block | libmpi.so.40:PMPI_Alloc_mem app:main
      1 | InvalidWrite    | libucp.so.0:progress libc.so.6:clone             | block | app:main
      0 | InvalidRead     | app:inner app:PMPI_Send app:main                 | block | app:inner app:PMPI_Init app:main
      0 | InvalidRead     | ld-linux-x86-64.so.2:f libc.so.6:dlopen app:main | block | ld-linux-x86-64.so.2:g app:main
      1 | InvalidRead     | libmpi.so.40:PMPI_Wait app:main                  | Address 0x10 is on thread 1's stack | ''
      1 | InvalidRead     | libmpi_tools.so:f app:main                       | block | libmpi_tools.so:g app:main
      0 | UninitValue     | kernel.so:f python3.11:call                      | Uninitialised value was created by a heap allocation | python3.11:_PyLong_New
      1 | UninitCondition | libmpi.so.40:PMPI_Send app:main                  | Uninitialised value was created by a stack allocation | app:main
      0 | UninitCondition | libnuma.so.1:f libmpi.so.40:PMPI_Init app:main   | Uninitialised value was created by a stack allocation | libnuma.so.1:f
      0 | Leak_DefinitelyLost | app:main                                     | block | app:main
      1 | AKindOfALaterValgrind | libc.so.6:realloc app:main                 | block | app:main
      """)
  void anErrorIsTheProgramsIfItsCodeOrItsMemoryIs(
      int defects, String kind, String at, String remark, String made) throws IOException {
    MemcheckFile file =
        read(whole(error(1, kind, at, remark.equals("block") ? BLOCK : remark, made)));
    assertThat(ErrorOwner.among(file.errors(), Set.of(0))).hasSize(defects);
  }
}
