package dev.ranksum.field.read.vtk.xml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An XML element. Its text may be gigabytes, so it keeps only where that lies in the file. */
public final class XmlElement {
  private final String name;
  private final Map<String, String> attributes;
  private final List<XmlElement> children = new ArrayList<>();
  private long textStart;
  private long textEnd;

  XmlElement(String name, Map<String, String> attributes) {
    this.name = name;
    this.attributes = Map.copyOf(attributes);
  }

  public String name() {
    return name;
  }

  public Optional<String> attribute(String key) {
    return Optional.ofNullable(attributes.get(key));
  }

  public List<XmlElement> children(String called) {
    return children.stream().filter(child -> child.name.equals(called)).toList();
  }

  /** The arrays of the children with this name, such as {@code PointData}. */
  List<XmlElement> arraysIn(String section) {
    return children(section).stream()
        .flatMap(child -> child.children.stream())
        .filter(child -> child.name.equals("DataArray") || child.name.equals("Array"))
        .toList();
  }

  void add(XmlElement child) {
    children.add(child);
  }

  /**
   * Text in several runs then includes the markup between them, which no array can be read from.
   */
  void addText(long start, long end) {
    textStart = textEnd == 0 ? start : textStart;
    textEnd = end;
  }

  long textStart() {
    return textStart;
  }

  long textEnd() {
    return textEnd;
  }
}
