package dev.ranksum.instrument.memcheck;

import dev.ranksum.input.Source;
import dev.ranksum.input.Xml;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * Memcheck's XML for one process. It writes each error at once, so a file that is cut short still
 * has the earlier ones.
 *
 * @param finished whether the process came to its end under Valgrind
 */
record MemcheckFile(List<MemcheckError> errors, boolean finished) {
  private static final int DEEPEST = 8;

  private record Element(String name, String text, List<Element> children) {
    String textOf(String child) {
      return children.stream()
          .filter(one -> one.name.equals(child))
          .findFirst()
          .map(Element::text)
          .orElse("");
    }
  }

  /** Valgrind copies a program's arguments as they are, and XML allows no control characters. */
  private static final class WithoutControls extends FilterInputStream {
    WithoutControls(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int start, int most) throws IOException {
      int count = super.read(bytes, start, most);
      for (int i = start; i < start + count; i++) {
        if (bytes[i] >= 0 && bytes[i] < ' ' && bytes[i] != '\n') {
          bytes[i] = ' ';
        }
      }
      return count;
    }
  }

  static MemcheckFile read(Source source) throws IOException {
    Map<String, MemcheckError> errors = new LinkedHashMap<>();
    boolean finished = false;
    try (InputStream in = Files.newInputStream(source.path())) {
      XMLStreamReader xml = Xml.of(new WithoutControls(in));
      xml.nextTag();
      boolean ended = false;
      boolean stuck = false;
      while (nextChild(xml, new StringBuilder())) {
        Element element = element(xml, 0);
        switch (element.name) {
          case "error" -> errors.put(element.textOf("unique"), errorOf(element));
          case "status" -> ended = element.textOf("state").equals("FINISHED");
          // That is how Valgrind ends a process at an instruction that it does not know.
          case "fatal_signal" -> stuck = element.textOf("signame").equals("SIGILL");
          case "errorcounts" -> addCounts(element, errors);
          default -> {}
        }
      }
      finished = ended && !stuck;
    } catch (XMLStreamException e) {
      if (!isAtTheEnd(source, e)) {
        throw source.error("Memcheck's XML is damaged.");
      }
    } catch (NumberFormatException e) {
      throw source.error("Memcheck's XML has a damaged number.");
    }
    return new MemcheckFile(List.copyOf(errors.values()), finished);
  }

  /** Only the end of a file may be missing. */
  private static boolean isAtTheEnd(Source source, XMLStreamException fault) throws IOException {
    try (Stream<String> lines = Files.lines(source.path(), StandardCharsets.ISO_8859_1)) {
      int line = fault.getLocation() == null ? 1 : Math.max(1, fault.getLocation().getLineNumber());
      return lines.skip(line).noneMatch(text -> text.contains("<error>"));
    }
  }

  private static void addCounts(Element counts, Map<String, MemcheckError> errors) {
    for (Element pair : counts.children) {
      errors.computeIfPresent(
          pair.textOf("unique"),
          (unique, error) -> error.repeated(Long.parseLong(pair.textOf("count"))));
    }
  }

  /** The first stack is the error's own. Each later one belongs to the sentence before it. */
  private static MemcheckError errorOf(Element error) {
    Stack own = Stack.NONE;
    List<MemcheckError.Remark> remarks = new ArrayList<>();
    for (Element child : error.children) {
      if (child.name.equals("auxwhat")) {
        remarks.add(new MemcheckError.Remark(child.text, Stack.NONE));
      } else if (child.name.equals("stack") && remarks.isEmpty()) {
        own = stackOf(child);
      } else if (child.name.equals("stack")) {
        String text = remarks.remove(remarks.size() - 1).text();
        remarks.add(new MemcheckError.Remark(text, stackOf(child)));
      }
    }
    return new MemcheckError(error.textOf("kind"), error.textOf("what"), own, remarks, 1);
  }

  private static Stack stackOf(Element stack) {
    return new Stack(stack.children.stream().map(MemcheckFile::frameOf).toList());
  }

  private static ValgrindFrame frameOf(Element frame) {
    String file = frame.textOf("file");
    String folder = frame.textOf("dir");
    String line = frame.textOf("line");
    return new ValgrindFrame(
        Long.parseUnsignedLong(frame.textOf("ip").replaceFirst("^0x", ""), 16),
        frame.textOf("obj"),
        frame.textOf("fn"),
        folder.isEmpty() || file.startsWith("/") ? file : folder + "/" + file,
        line.isEmpty() ? 0 : Integer.parseInt(line));
  }

  private static Element element(XMLStreamReader xml, int depth) throws XMLStreamException {
    if (depth > DEEPEST) {
      throw new XMLStreamException("too deep", xml.getLocation());
    }
    String name = xml.getLocalName();
    StringBuilder text = new StringBuilder();
    List<Element> children = new ArrayList<>();
    while (nextChild(xml, text)) {
      children.add(element(xml, depth + 1));
    }
    return new Element(name, text.toString().strip(), children);
  }

  /** Moves to the next child's start or to the parent's end, and keeps the text on the way. */
  private static boolean nextChild(XMLStreamReader xml, StringBuilder text)
      throws XMLStreamException {
    while (xml.next() != XMLStreamConstants.END_ELEMENT && !xml.isStartElement()) {
      if (xml.isCharacters()) {
        text.append(xml.getText());
      }
    }
    return xml.isStartElement();
  }
}
