package dev.ranksum.model.spec;

import java.util.Map;

/** Text of a scenario that may name folders, whose paths only the runtime knows. */
public interface LateText {
  /** Folders as a case's commands see them. */
  record Places(String sourceDir, Map<String, String> builds) {}

  /** Text that names no folder. */
  record Fixed(String text) implements LateText {
    @Override
    public String render(Places places) {
      return text;
    }

    @Override
    public boolean needsSource() {
      return false;
    }
  }

  String render(Places places);

  /** The part of the text that counts when two revisions are compared. */
  default String shown(Places places) {
    return render(places);
  }

  /** Whether the text names the project's own folder, which a container must then be given. */
  boolean needsSource();
}
