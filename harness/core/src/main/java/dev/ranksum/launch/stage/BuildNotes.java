package dev.ranksum.launch.stage;

import java.io.IOException;

/** Takes what becomes of a kept folder, as the rest of a sentence about its build. */
public interface BuildNotes {
  void add(String predicate) throws IOException;
}
