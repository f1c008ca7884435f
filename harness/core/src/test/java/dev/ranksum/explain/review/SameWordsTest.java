package dev.ranksum.explain.review;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class SameWordsTest {

  private static int groups(Map<String, String> textsById) {
    return SameWords.groups(List.copyOf(textsById.keySet()), id -> id, textsById::get).size();
  }

  @Property(seed = "24", tries = 200)
  void aMessageIsTheSameWhateverTheTestIsCalled(
      @ForAll @Size(min = 2, max = 8)
          Set<@CharRange(from = ' ', to = '~') @StringLength(min = 1, max = 12) String> names) {
    Map<String, String> texts = new HashMap<>();
    Stream.concat(names.stream(), Stream.of("1", "exit", "code 1"))
        .forEach(
            name ->
                texts.put("suite[test=" + name + "]", "exit code 1: ¶" + name + "¶ was not built"));

    assertThat(groups(texts)).isOne();
  }

  @Test
  void otherWordsAndNumbersKeepMessagesApart() {
    assertThat(
            groups(
                Map.of(
                    "s[test=a]", "exit code 1 in a",
                    "s[test=b]", "exit code 2 in b",
                    "s[test=c]", "exit code 1 in a library",
                    "s[test=d]", "exit code 1 in e")))
        .isEqualTo(4);
  }
}
