package dev.ranksum.field.read.vtk.xml;

import dev.ranksum.field.array.Cells;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.CellType;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One array of a file. Its data are not touched until they are counted or read. */
public final class DataArray {
  private static final int MOST_COMPONENTS = 1 << 16;

  private final Document document;
  private final XmlElement element;
  private final int components;
  private @Nullable ArrayValues values;

  DataArray(Document document, XmlElement element) {
    this.document = document;
    this.element = element;
    // Some writers leave the attribute empty for a scalar.
    boolean blank = element.attribute("NumberOfComponents").orElse("").isBlank();
    long count = blank ? 1 : document.count(element, "NumberOfComponents", 1);
    if (count < 1 || count > MOST_COMPONENTS) {
      throw document.invalid(element, "NumberOfComponents", "between 1 and " + MOST_COMPONENTS);
    }
    components = (int) count;
  }

  public String name() {
    return element.attribute("Name").filter(name -> !name.isBlank()).orElse("unnamed");
  }

  public int components() {
    return components;
  }

  /** An array of a type that cannot be read passes for bytes until it is. */
  public CellType type() {
    return knownType().orElse(CellType.UINT8);
  }

  /** How many values the file holds. */
  public long count() throws IOException {
    return values().count();
  }

  /**
   * Opens a range of the values.
   *
   * @param tuples how many the array must have
   */
  public Window window(long tuples, long first, long end) throws IOException {
    if (type() == CellType.TEXT) {
      throw error("strings on points or cells are not read. Leave this variable out.");
    }
    if (count() % components != 0 || count() / components != tuples) {
      throw error(
          "it has %s, where %s of %s are expected."
              .formatted(
                  Words.count(count(), "value"),
                  Words.count(tuples, "tuple"),
                  Words.count(components, "component")));
    }
    return new Window(this, first, end);
  }

  /** Opens all values of an array that must have so many tuples. */
  public Window window(long tuples) throws IOException {
    return window(tuples, 0, count());
  }

  /** Opens a range of the values, which lies within {@link #count}. */
  public Window range(long first, long end) {
    return new Window(this, first, end);
  }

  public CaseFailure error(String message) {
    return document.file().error("array " + Words.quoted(name()) + ": " + message);
  }

  void read(long first, int length, Cells cells) throws IOException {
    try {
      values().read(first, length, cells);
    } catch (Damage e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  private synchronized ArrayValues values() throws IOException {
    if (values == null) {
      try {
        values = open();
      } catch (Damage e) {
        throw error(String.valueOf(e.getMessage()));
      }
    }
    return values;
  }

  private ArrayValues open() throws IOException {
    if (knownType().isEmpty()) {
      throw error("its type " + Words.quoted(document.required(element, "type")) + " is not read.");
    }
    return switch (element.attribute("format").orElse("ascii")) {
      case "ascii" -> new AsciiValues(text(element, 0), type());
      case "binary" -> BinaryValues.open(document, text(element, 0), true, type());
      case "appended" -> appended();
      default -> throw document.invalid(element, "format", "ascii, binary or appended");
    };
  }

  private ArrayValues appended() throws IOException {
    XmlElement data =
        document.root().children(Markup.APPENDED).stream()
            .findFirst()
            .orElseThrow(() -> error("it is appended, but the file has no <AppendedData>."));
    String encoding = document.required(data, "encoding");
    if (!encoding.equals("raw") && !encoding.equals("base64")) {
      throw document.invalid(data, "encoding", "raw or base64");
    }
    if (element.attribute("offset").isEmpty()) {
      throw error("it is appended, but has no offset.");
    }
    Region region = text(data, document.count(element, "offset", 0));
    return BinaryValues.open(document, region, encoding.equals("base64"), type());
  }

  private Region text(XmlElement of, long offset) {
    long start = of.textStart() + offset;
    return new Region(document.file().path(), start, Math.max(0, of.textEnd() - start));
  }

  private Optional<CellType> knownType() {
    return Optional.ofNullable(
        switch (element.attribute("type").orElse("")) {
          case "Int8" -> CellType.INT8;
          case "UInt8" -> CellType.UINT8;
          case "Int16" -> CellType.INT16;
          case "UInt16" -> CellType.UINT16;
          case "Int32" -> CellType.INT32;
          case "UInt32" -> CellType.UINT32;
          case "Int64" -> CellType.INT64;
          case "UInt64" -> CellType.UINT64;
          case "Float32" -> CellType.FLOAT32;
          case "Float64" -> CellType.FLOAT64;
          case "String" -> CellType.TEXT;
          default -> null;
        });
  }
}
