package dev.ranksum.profile.code;

/**
 * Where in a program something was counted.
 *
 * @param object the executable or the library, as the case sees it
 * @param address within that object, as {@code addr2line} takes it; 0 if it is not known
 * @param host the function that the machine code is in; empty until it is looked up
 * @param function the one that the source line is in, which differs if it was inlined into its host
 * @param file as the compiler saw it; empty without debug information
 */
public record Place(
    String object, long address, String host, String function, String file, int line) {
  /** A place in a language that is not compiled. */
  public static Place inSource(String function, String file, int line) {
    return new Place("", 0, function, function, file, line);
  }

  /** A place of which only the address is known. */
  public static Place at(String object, long address) {
    return new Place(object, address, "", "", "", 0);
  }

  /** In a stripped program, an address has only its object for a name. */
  public Place named() {
    String name = FunctionName.unnamedIn(object);
    return host.isEmpty() ? new Place(object, address, name, name, "", 0) : this;
  }

  /** A line of an interpreted program, such as one in Python. */
  public static Place inScript(String file, int line, String function) {
    return new Place(file, 0, function, function, file, line);
  }
}
