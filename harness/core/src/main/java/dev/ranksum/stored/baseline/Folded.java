package dev.ranksum.stored.baseline;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text that is stored as a list of its pieces where it is too long for one line. */
record Folded(String text) {
  private static final int WIDTH = 76;
  private static final Pattern PIECE =
      Pattern.compile("(?s).{1," + WIDTH + "}(?:\\s|\\z)|.{1," + WIDTH + "}");

  static @Nullable Folded of(@Nullable String text) {
    return text == null ? null : new Folded(text);
  }

  static @Nullable String textOf(@Nullable Folded folded) {
    return folded == null ? null : folded.text;
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Folded read(JsonNode node) {
    List<JsonNode> pieces = node.isArray() ? node.valueStream().toList() : List.of(node);
    if (!pieces.stream().allMatch(JsonNode::isTextual)) {
      throw new IllegalArgumentException("a text, or a list of its pieces, is expected");
    }
    return new Folded(pieces.stream().map(JsonNode::asText).collect(joining()));
  }

  @JsonValue
  Object written() {
    return text.length() <= WIDTH
        ? text
        : PIECE.matcher(text).results().map(MatchResult::group).toList();
  }
}
