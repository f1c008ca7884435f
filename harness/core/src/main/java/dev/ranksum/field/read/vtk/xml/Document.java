package dev.ranksum.field.read.vtk.xml;

import dev.ranksum.field.array.Member;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** One VTK XML file, of which only the markup has been read. */
public record Document(Member file, long size, XmlElement root) {
  public static final String MORE_HEAP =
      "Give Java more, for example with RANKSUM_JAVA_OPTS=-Xmx8g.";

  public static Document read(Member file) throws IOException {
    long size = Files.size(file.path());
    List<XmlElement> roots =
        new Markup(file, new Region(file.path(), 0, size)).parse().children("VTKFile");
    if (roots.size() != 1) {
      throw file.error("it is not a VTK XML file, which has one <VTKFile> element.");
    }
    return new Document(file, size, roots.get(0));
  }

  /** Such as {@code ImageData} or {@code PUnstructuredGrid}. */
  public String type() {
    return required(root, "type");
  }

  public XmlElement dataSet() {
    List<XmlElement> sets = root.children(type());
    if (sets.size() != 1) {
      throw file.error("it should have one " + Words.quoted(type()) + " element.");
    }
    return sets.get(0);
  }

  /** The arrays in a section of a piece or of the data set, such as {@code PointData}. */
  public List<DataArray> arrays(XmlElement parent, String section) {
    return parent.arraysIn(section).stream().map(array -> new DataArray(this, array)).toList();
  }

  public String required(XmlElement element, String key) {
    return element
        .attribute(key)
        .orElseThrow(() -> file.error("<" + element.name() + "> lacks its " + key + "."));
  }

  /** An attribute that cannot be negative. */
  public long count(XmlElement element, String key, long otherwise) {
    String text = element.attribute(key).orElse(Long.toString(otherwise)).strip();
    if (!text.matches("\\+?\\d{1,18}")) {
      throw invalid(element, key, "a count");
    }
    return Long.parseLong(text);
  }

  public CaseFailure invalid(XmlElement element, String key, String expected) {
    return file.error(
        "%s of <%s> is %s, which is not %s."
            .formatted(key, element.name(), Words.quoted(required(element, key)), expected));
  }

  /** Refuses a number of values that a file of this size cannot hold, before anything trusts it. */
  public void requireRoomFor(double values) {
    // An array of bits has eight values in a byte.
    double most = 8.0 * size * (compressor().isEmpty() ? 1 : Blocks.BEST_RATIO);
    if (values > most) {
      throw file.error(
          "it claims more values than its "
              + Words.count(size, "byte")
              + " can hold. Its header is damaged.");
    }
  }

  String compressor() {
    return root.attribute("compressor").orElse("");
  }
}
