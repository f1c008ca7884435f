package dev.ranksum.launch.keep;

/** What a build has read cannot be known. The message says why. */
final class NoProof extends Exception {
  private static final long serialVersionUID = 1L;

  NoProof(String reason) {
    super(reason);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
