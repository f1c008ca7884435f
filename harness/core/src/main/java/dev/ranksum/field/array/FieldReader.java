package dev.ranksum.field.array;

import java.io.IOException;

/** One format of files that hold arrays. */
public interface FieldReader {
  /** Whether a file with these first bytes, up to 64 KiB of them, is of this format. */
  boolean recognises(byte[] head);

  /**
   * Opens a file.
   *
   * @throws CaseFailure with the file's name, if it is cut short or damaged
   */
  FieldFile open(Member file) throws IOException;
}
