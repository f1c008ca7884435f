package dev.ranksum.model.baseline;

/** The machines that a baseline file holds for. */
public sealed interface Scope {
  /** The folder with its files, beneath that of all baselines. */
  String folder();

  record Portable() implements Scope {
    @Override
    public String folder() {
      return "portable";
    }
  }

  record Testbed(String name) implements Scope {
    public static final String FOLDERS = "testbeds";

    @Override
    public String folder() {
      return FOLDERS + "/" + name;
    }
  }

  /** That of a file, by its path beneath the folder of all baselines. */
  static Scope ofPath(String path) {
    String[] parts = path.split("/", -1);
    return parts.length > 2 && parts[0].equals(Testbed.FOLDERS)
        ? new Testbed(parts[1])
        : new Portable();
  }

  default boolean isPortable() {
    return this instanceof Portable;
  }
}
