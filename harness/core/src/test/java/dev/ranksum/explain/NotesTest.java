package dev.ranksum.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.result.Reason;
import dev.ranksum.testing.Reasons;
import java.util.List;
import org.junit.jupiter.api.Test;

class NotesTest {
  @Test
  void everyReasonHasWordsOfItsOwn() {
    List<String> notes = Reasons.examples(Reason.class, false).stream().map(Notes::of).toList();
    assertThat(notes).hasSizeGreaterThan(15).doesNotHaveDuplicates().noneMatch(String::isBlank);
  }
}
