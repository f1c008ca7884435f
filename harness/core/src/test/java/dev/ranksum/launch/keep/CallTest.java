package dev.ranksum.launch.keep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;

class CallTest {
  @Property(seed = "31")
  void anyNameComesBackFromAPathAndFromADescriptor(
      @ForAll @CharRange(from = 1, to = 255) @Chars({'"', '\\', '<', '>', ')', ',', '7'})
          String name)
      throws NoProof {
    String path = "\"" + escaped(name, "") + "\"";
    String descriptor = "3</" + escaped(name, "<>") + ">";
    Call call = Call.parse("openat(%s, %s, O_RDONLY)   = %1$s".formatted(descriptor, path));
    assertThat(call.arguments()).hasSize(3);
    assertThat(Call.pathOf(call.arguments().get(0))).contains("/" + name);
    assertThat(Call.string(call.arguments().get(1))).contains(name);
    assertThat(Call.pathOf(call.result())).contains("/" + name);
  }

  @Property(seed = "32")
  void aLineThatIsCutShortIsRefused(@ForAll @IntRange(max = 52) int length) {
    String line = "renameat(AT_FDCWD</a) = 0>, \"b) = 0\", 3</c>, \"d\")  = 0";
    assertThatThrownBy(() -> Call.parse(line.substring(0, length))).isInstanceOf(NoProof.class);
  }

  @Example
  void aNameIsNeverTakenForAFlag() throws NoProof {
    assertThat(Call.parse("openat(3</O_TRUNC>, \"O_TRUNC\", O_RDONLY) = 4").has("O_TRUNC"))
        .isFalse();
  }

  /** As strace does: three octal digits only where a digit follows. */
  private static String escaped(String name, String also) {
    return IntStream.range(0, name.length())
        .mapToObj(
            at -> {
              char one = name.charAt(at);
              int special = "\"\\\f\n\r\t\013".indexOf(one);
              if (special >= 0) {
                return "\\" + "\"\\fnrtv".charAt(special);
              }
              boolean digitFollows = name.substring(at + 1).matches("(?s)[0-7].*");
              return one >= ' ' && one < 127 && also.indexOf(one) < 0
                  ? String.valueOf(one)
                  : (digitFollows ? "\\%03o" : "\\%o").formatted((int) one);
            })
        .collect(joining());
  }
}
