package dev.ranksum.maven;

import dev.ranksum.cli.terminal.GitHubActions;
import java.io.Writer;
import java.util.function.Consumer;

/** Hands whole lines to Maven's log. */
final class LogWriter extends Writer {
  private final Consumer<String> log;
  private final StringBuilder line = new StringBuilder();

  LogWriter(Consumer<String> log) {
    this.log = log;
  }

  @Override
  public void write(char[] text, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      if (text[i] == '\n') {
        endLine();
      } else {
        line.append(text[i]);
      }
    }
  }

  @Override
  public void flush() {
    // Half a line would be logged as a whole one.
  }

  @Override
  public void close() {
    if (!line.isEmpty()) {
      endLine();
    }
  }

  private void endLine() {
    // GitHub takes an annotation only at the start of a line, where the log would put its level.
    if (line.indexOf(GitHubActions.COMMAND) == 0) {
      System.out.println(line);
    } else {
      log.accept(line.toString());
    }
    line.setLength(0);
  }
}
