package dev.ranksum.experiment.reach;

import dev.ranksum.experiment.outline.Language;
import dev.ranksum.experiment.outline.Outline;
import java.util.BitSet;

/**
 * A source file as a change has left it.
 *
 * @param name relative to the project's root
 * @param hash of its bytes
 * @param lines those that are new or edited
 */
public record ChangedFile(
    String name, String hash, Language language, Outline outline, BitSet lines) {
  /** The changed lines, and the other lines of their statements. */
  BitSet statements() {
    BitSet all = new BitSet();
    lines.stream().forEach(line -> all.set(outline.startOf(line), outline.endOf(line) + 1));
    return all;
  }
}
