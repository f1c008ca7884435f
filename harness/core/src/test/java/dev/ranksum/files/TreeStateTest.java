package dev.ranksum.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.TreeState.Entry;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreeStateTest {
  @TempDir Path folder;

  @Test
  void aListHasParentsFirstAndFollowsNoLink() throws IOException {
    Path file = Files.writeString(Files.createDirectories(folder.resolve("a/b")).resolve("c"), "");
    Path link = Files.createSymbolicLink(folder.resolve("a/b/up"), folder);
    assertThat(TreeState.list(folder, (path, state) -> true).keySet())
        .hasSize(4)
        .startsWith(folder.resolve("a"), folder.resolve("a/b"))
        .contains(file, link);
    assertThat(TreeState.list(folder, (path, state) -> false))
        .containsOnlyKeys(folder.resolve("a"));
  }

  @Test
  void onlyAStampOrAContentProvesThatAnEntryIsTheSame() {
    Map<String, Entry> before =
        new TreeMap<>(
            Map.of(
                "edited", new Entry("x", "1"),
                "gone", new Entry("x", "1"),
                "touched", new Entry("x", "1"),
                "unread", new Entry("", "1"),
                "unsure", new Entry("", "")));
    Map<String, Entry> now =
        Map.of(
            "added", new Entry("x", "1"),
            "edited", new Entry("y", "2"),
            "touched", new Entry("x", "2"),
            "unread", new Entry("", "1"),
            "unsure", new Entry("", ""));
    assertThat(TreeState.differing(before, now, Entry::isSameAs))
        .containsExactly("edited", "gone", "unsure", "added");
  }

  @Test
  void aFileIsReadAgainUnlessItsStampIsSureAndEqual() throws IOException {
    assertThat(Entry.of("1", new Entry("old", "1"), () -> "new").content()).isEqualTo("old");
    assertThat(Entry.of("2", new Entry("old", "1"), () -> "new").content()).isEqualTo("new");
    assertThat(Entry.of("", new Entry("old", ""), () -> "new").content()).isEqualTo("new");
  }

  @Test
  void theHashOfFilesIsTheOneThatBaselinesStore() throws IOException {
    List<Path> files =
        List.of(
            Files.writeString(folder.resolve("b"), "yz"),
            Files.writeString(folder.resolve("a"), "x"));
    assertThat(TreeState.content(folder, files))
        .isEqualTo(Digest.of(String.join("\0", "a", "1", "xb", "2", "yz")));
  }
}
