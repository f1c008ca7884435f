package dev.ranksum.field.read.vtk.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.field.array.Member;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Parses the elements of a file. An XML library will not do: raw appended data are not XML, and
 * streaming an array takes its offset in bytes, which such libraries do not tell.
 */
final class Markup {
  static final String APPENDED = "AppendedData";

  private static final int LONGEST_WORD = 1 << 16;

  /** Elements and attributes stay in memory, each with some overhead. */
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 8;

  private static final int OVERHEAD = 64;

  private final Member file;
  private final Region whole;
  private final Scanner in;
  private final Deque<XmlElement> open = new ArrayDeque<>();
  private long held;

  Markup(Member file, Region whole) {
    this.file = file;
    this.whole = whole;
    in = new Scanner(whole, 0);
  }

  /** An element without a name, whose child is the root. */
  XmlElement parse() throws IOException {
    XmlElement document = new XmlElement("", Map.of());
    open.push(document);
    while (in.skipBlanks()) {
      XmlElement parent = open.element();
      if (parent.name().equals(APPENDED) && in.peek() != '<') {
        expect('_');
        parent.addText(in.position(), whole.size());
        requireEndTag();
        return document;
      }
      if (in.peek() == '<') {
        in.next();
        tag();
      } else {
        long start = in.position();
        in.skipTo('<');
        parent.addText(start, in.position());
      }
    }
    if (open.size() > 1) {
      throw cutShort();
    }
    return document;
  }

  private void tag() throws IOException {
    switch (in.peek()) {
      case '?' -> skipPast('?', 1);
      case '!' -> {
        in.next();
        if (in.next() != '-') {
          throw file.error("it has a DOCTYPE or CDATA, which is not read. VTK writes neither.");
        }
        skipPast('-', 2);
      }
      case '/' -> {
        in.next();
        String name = name();
        if (!open.pop().name().equals(name)) {
          throw malformed(Words.quoted("</" + name + ">") + " ends no such element");
        }
        expect('>');
      }
      default -> startTag();
    }
  }

  private void startTag() throws IOException {
    String name = name();
    Map<String, String> attributes = new HashMap<>();
    while (in.skipBlanks() && in.peek() != '>' && in.peek() != '/') {
      String key = name();
      expect('=');
      attributes.put(key, value());
    }
    XmlElement element = new XmlElement(name, attributes);
    open.element().add(element);
    if (in.peek() == '/') {
      in.next();
    } else {
      open.push(element);
    }
    expect('>');
  }

  private String name() throws IOException {
    ByteArrayOutputStream name = new ByteArrayOutputStream();
    while (in.peek() > ' ' && "<>/=\"'".indexOf(in.peek()) < 0) {
      take(name);
    }
    if (name.size() == 0) {
      throw malformed("a name is missing");
    }
    return hold(name);
  }

  private String value() throws IOException {
    in.skipBlanks();
    char quote = in.peek() == '\'' ? '\'' : '"';
    expect(quote);
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    while (in.peek() != quote) {
      take(value);
    }
    in.next();
    try {
      return StringEscapeUtils.unescapeXml(hold(value));
    } catch (IllegalArgumentException e) {
      throw malformed("an entity names no character");
    }
  }

  private void take(ByteArrayOutputStream word) throws IOException {
    if (in.peek() == Scanner.END || word.size() == LONGEST_WORD) {
      throw malformed("a name or a value does not end");
    }
    word.write(in.next());
  }

  private String hold(ByteArrayOutputStream word) {
    held += OVERHEAD + word.size();
    if (held > MOST_BYTES) {
      throw file.error("it has more XML elements than fit in memory. " + Document.MORE_HEAP);
    }
    return word.toString(UTF_8);
  }

  private void expect(char wanted) throws IOException {
    in.skipBlanks();
    if (in.peek() != wanted) {
      throw malformed("'" + wanted + "' is missing");
    }
    in.next();
  }

  /** Skips to the end of a comment or a declaration: some marks and a closing bracket. */
  private void skipPast(char mark, int marks) throws IOException {
    int seen = 0;
    for (int c = in.next(); c != '>' || seen < marks; c = in.next()) {
      if (c == Scanner.END) {
        throw cutShort();
      }
      seen = c == mark ? seen + 1 : 0;
    }
  }

  private void requireEndTag() throws IOException {
    int length = (int) Math.min(whole.size(), 1024);
    if (!new String(whole.read(whole.size() - length, length), UTF_8).contains("</VTKFile>")) {
      throw cutShort();
    }
  }

  private CaseFailure malformed(String cause) throws IOException {
    return in.peek() == Scanner.END
        ? cutShort()
        : file.error("its XML is damaged at byte " + in.position() + ": " + cause + ".");
  }

  private CaseFailure cutShort() {
    return file.error("it ends before </VTKFile>. Did the program finish writing it?");
  }
}
