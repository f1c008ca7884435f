package dev.ranksum.launch.shell;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks over the words and operators of a shell text, and hands on the commands inside words. */
final class Cursor {
  /** The text is no valid shell, or uses syntax that is not known here. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Reads the commands of a substitution, from the cursor up to its closing mark. */
  interface Substitutions {
    void read();
  }

  private record HereDocument(String delimiter, boolean indented, boolean expands) {}

  private static final Pattern BLANKS = Pattern.compile("(?:[ \t]|\\\\\n)*+(?:#[^\n]*+)?");
  private static final Pattern REDIRECTION =
      Pattern.compile("\\d*+(?:<<<|<<-?|<[&>]|>[>&|]|[<>](?!\\())|&>>?");
  private static final String ENDS_WORD = " \t\n;&|<>()";

  private final String text;
  private final Substitutions substitutions;
  private final Queue<HereDocument> pending = new ArrayDeque<>();
  private int at;

  /** Inside backticks, the place of the closing one. */
  private int limit;

  /** Where the last word, operator or here-document ended. */
  private int end;

  Cursor(String text, Substitutions substitutions) {
    this.text = text;
    this.substitutions = substitutions;
    limit = text.length();
  }

  /** Where the next word or operator begins. */
  int next() {
    at = matcher(BLANKS).end();
    return at;
  }

  int end() {
    return end;
  }

  int line() {
    return 1 + (int) text.chars().limit(at).filter(character -> character == '\n').count();
  }

  boolean isAtEnd() {
    return next() == limit;
  }

  boolean sees(Pattern token) {
    next();
    return token.matcher(text).region(at, limit).lookingAt();
  }

  boolean takes(Pattern token) {
    if (!sees(token)) {
      return false;
    }
    at = matcher(token).end();
    end = at;
    return true;
  }

  void expect(Pattern token) {
    if (!takes(token)) {
      throw new Unreadable();
    }
  }

  /** Also passes the here-documents that follow a line. */
  void skipNewlines() {
    while (!isAtEnd() && text.charAt(at) == '\n') {
      at++;
      while (!pending.isEmpty()) {
        skip(pending.remove());
      }
    }
  }

  boolean takesRedirection() {
    int start = next();
    if (!takes(REDIRECTION)) {
      return false;
    }
    String operator = text.substring(start, at);
    String word = word();
    if (operator.matches("\\d*<<-?")) {
      String delimiter = word.replaceAll("['\"\\\\]", "");
      pending.add(new HereDocument(delimiter, operator.endsWith("-"), delimiter.equals(word)));
    }
    return true;
  }

  /** The next word as it is written; empty before an operator. */
  String word() {
    int start = next();
    while (at < limit) {
      char character = text.charAt(at);
      if (text.startsWith("<(", at) || text.startsWith(">(", at)) {
        substitution();
      } else if (character == '(' && at > start && "=?*+@!".indexOf(text.charAt(at - 1)) >= 0) {
        // An array, or a pattern of extglob.
        enclosed('(', ')', false);
      } else if (ENDS_WORD.indexOf(character) >= 0) {
        break;
      } else {
        part(false);
      }
    }
    end = at > start ? at : end;
    return text.substring(start, at);
  }

  /** Passes what stands in {@code (( ))}. */
  void arithmetic() {
    enclosed('(', ')', false);
    end = at;
  }

  private void part(boolean quoted) {
    if (at >= limit) {
      throw new Unreadable();
    }
    char character = text.charAt(at);
    if (character == '\\') {
      at = Math.min(limit, at + 2);
    } else if (character == '\'' && !quoted) {
      at = closing('\'', false) + 1;
    } else if (text.startsWith("$'", at) && !quoted) {
      at++;
      at = closing('\'', true) + 1;
    } else if (character == '"') {
      at++;
      while (!text.startsWith("\"", at)) {
        part(true);
      }
      at++;
    } else if (text.startsWith("$((", at)) {
      at++;
      enclosed('(', ')', quoted);
    } else if (text.startsWith("$(", at)) {
      substitution();
    } else if (text.startsWith("${", at)) {
      at++;
      enclosed('{', '}', quoted);
    } else if (character == '`') {
      backticks();
    } else {
      at += text.startsWith("$$", at) ? 2 : 1;
    }
  }

  private void enclosed(char open, char close, boolean quoted) {
    at++;
    while (at >= limit || text.charAt(at) != close) {
      if (open == '(' && text.startsWith("(", at)) {
        enclosed(open, close, quoted);
      } else {
        part(quoted);
      }
    }
    at++;
  }

  private int closing(char mark, boolean escapes) {
    for (int i = at + 1; i < limit; i += escapes && text.charAt(i) == '\\' ? 2 : 1) {
      if (text.charAt(i) == mark) {
        return i;
      }
    }
    throw new Unreadable();
  }

  private void substitution() {
    at += 2;
    substitutions.read();
    if (isAtEnd() || text.charAt(at++) != ')') {
      throw new Unreadable();
    }
  }

  /** The shell removes backslashes before it reads these commands, so those with one are passed. */
  private void backticks() {
    int close = closing('`', true);
    if (!text.substring(at, close).contains("\\")) {
      int outer = limit;
      at++;
      limit = close;
      substitutions.read();
      limit = outer;
    }
    at = close + 1;
  }

  private void skip(HereDocument document) {
    Matcher last =
        Pattern.compile(
                "(?md)^"
                    + (document.indented() ? "\t*" : "")
                    + Pattern.quote(document.delimiter())
                    + "$\n?")
            .matcher(text)
            .region(at, limit);
    if (!last.find()) {
      throw new Unreadable();
    }
    while (document.expands() && at < last.start()) {
      if (text.charAt(at) == '"') {
        at++;
      } else {
        part(true);
      }
    }
    at = last.end();
    end = at;
  }

  private Matcher matcher(Pattern token) {
    Matcher matcher = token.matcher(text).region(at, limit);
    if (!matcher.lookingAt()) {
      throw new Unreadable();
    }
    return matcher;
  }
}
