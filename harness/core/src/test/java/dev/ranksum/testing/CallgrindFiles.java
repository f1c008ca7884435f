package dev.ranksum.testing;

/** Writes a small Callgrind file. */
public final class CallgrindFiles {
  private final StringBuilder body = new StringBuilder();
  private long instructions;
  private long misses;

  public CallgrindFiles function(String name, long own) {
    return function(name, own, 0);
  }

  /** With all its own cost on line 7 of {@code solver.cc}. */
  public CallgrindFiles function(String name, long own, long missed) {
    instructions += own;
    misses += missed;
    body.append("fl=solver.cc\nfn=" + name + "\n7 " + costs(own, missed));
    return this;
  }

  /** A call by the function that was added last. */
  public CallgrindFiles calls(String callee, long inclusive) {
    body.append("cfn=" + callee + "\ncalls=1 7\n8 " + costs(inclusive, 0));
    return this;
  }

  public String text() {
    return "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npid: 1\npositions: line\n"
        + "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\n"
        + body
        + "totals: "
        + costs(instructions, misses);
  }

  private static String costs(long instructions, long misses) {
    return instructions + " " + misses + " 0 0 " + misses + " 0 0 " + misses + " 0\n";
  }
}
