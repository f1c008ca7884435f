package dev.ranksum.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteChangeTest {
  /** From such as {@code f a=2 b=4; g =6}, where a value without a mark has no line. */
  private static Breakdown breakdown(String text) {
    return Breakdown.of(
        Stream.of(text.split("; ", -1)).map(SiteChangeTest::routine).toList(), 0, List.of());
  }

  private static Routine routine(String text) {
    List<String> words = List.of(text.split(" ", -1));
    List<CodeLine> lines =
        words.stream()
            .skip(1)
            .map(word -> word.split("=", -1))
            .map(parts -> CodeLine.known(parts[0], Double.parseDouble(parts[1])))
            .toList();
    return new Routine(
        words.get(0),
        lines.stream().mapToDouble(CodeLine::value).sum(),
        lines.stream().filter(line -> !line.mark().isEmpty()).toList());
  }

  private static List<SiteChange> moved(String before, String now) {
    return SiteChange.between(breakdown(before), breakdown(now)).stream()
        .filter(change -> change.gain() != 0)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "a call moves to another function, f a=2 b=4, f a=2; g b=4 c=6, g, 6, true",
    "a line is edited, f a=2, f b=2 c=6, f, 6, true",
    "a function without lines is renamed, f =2, g =2; h =6, h, 6, true",
    "a copy takes the old value, f a=2, f a=2; g a=2, g, 2, true",
    "a moved call is made more often, f a=2, g a=8, g, 6, false",
    "the baseline has no lines, f =6, f a=2 b=4 c=6, f, 6, false",
    "this run has no lines, f a=2 b=4, f =8, f, 2, false",
    "the baseline kept the first lines, f a=8 =4, f a=8 b=2 c=3, f, 1, false"
  })
  void onlyTheCauseIsLeft(
      String what, String before, String now, String function, double gain, boolean isNew) {
    assertThat(moved(before, now))
        .as(what)
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.now().orElseThrow().function()).isEqualTo(function);
              assertThat(change.gain()).isEqualTo(gain);
              assertThat(change.before().isEmpty()).isEqualTo(isNew);
              assertThat(change.isReplacement()).isFalse();
            });
  }

  @Test
  void ofTwoLinesThatReadAlikeEitherMayBeTheNewOne() {
    SiteChange added = moved("f a=2", "g a=2; h a=2").get(0);
    assertThat(added.now().orElseThrow().function()).isEqualTo("h");
    assertThat(added.twins()).extracting(SiteChange.Site::function).containsExactly("g");
  }

  @Test
  void anEditedCallWithAnotherCountIsAReplacement() {
    assertThat(moved("f a=2", "f b=4")).singleElement().matches(SiteChange::isReplacement);
  }
}
