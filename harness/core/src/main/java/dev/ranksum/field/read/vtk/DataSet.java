package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.InMemory;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.vtk.xml.DataArray;
import dev.ranksum.field.read.vtk.xml.Document;
import dev.ranksum.field.read.vtk.xml.XmlElement;
import dev.ranksum.input.Fields;
import dev.ranksum.input.Numerals;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A serial file, or a parallel one with the files that it lists. */
final class DataSet implements FieldFile {
  private static final Set<String> GRIDS = Set.of("ImageData", "RectilinearGrid", "StructuredGrid");
  private static final Set<String> MESHES = Set.of("UnstructuredGrid", "PolyData");

  private final Document document;
  private final String type;
  private final List<Piece> all = new ArrayList<>();
  private final Map<String, Document> sources = new LinkedHashMap<>();
  private @Nullable List<Variable> variables;

  private DataSet(Document document, String type) {
    this.document = document;
    this.type = type;
  }

  static DataSet of(Document document) throws IOException {
    String type = document.type().replaceFirst("^P(?=[A-Z])", "");
    if (!GRIDS.contains(type) && !MESHES.contains(type)) {
      throw document
          .file()
          .error(
              "VTK files of the type "
                  + Words.quoted(document.type())
                  + " are not read. Compare files of one grid or mesh: .vti, .vtr, .vts, .vtu, .vtp"
                  + " or their parallel forms.");
    }
    DataSet set = new DataSet(document, type);
    if (type.equals(document.type())) {
      set.addPieces(document, Optional.empty());
    } else {
      for (XmlElement entry : document.dataSet().children("Piece")) {
        set.addSource(entry);
      }
    }
    return set;
  }

  private void addSource(XmlElement entry) throws IOException {
    // VTK lists a rank that had nothing to write without a source.
    if (entry.attribute("Source").orElse("").isEmpty()) {
      return;
    }
    Member file;
    try {
      file = document.file().beside(document.required(entry, "Source"));
    } catch (InvalidPathException e) {
      throw document.invalid(entry, "Source", "a path");
    }
    Document source =
        sources.containsKey(file.name()) ? sources.get(file.name()) : Document.read(file);
    if (!source.type().equals(type)) {
      throw file.error(
          "it holds %s, but is listed as a piece of %s by %s."
              .formatted(Words.quoted(source.type()), type, document.file().name()));
    }
    sources.put(file.name(), source);
    addPieces(source, entry.attribute("Extent").map(text -> Extent.of(document, entry, "Extent")));
  }

  private void addPieces(Document source, Optional<Extent> listed) {
    for (XmlElement piece : source.dataSet().children("Piece")) {
      all.add(new Piece(source, piece, listed));
    }
  }

  @Override
  public synchronized List<Variable> variables() throws IOException {
    if (variables == null) {
      variables =
          List.copyOf(
              GRIDS.contains(type)
                  ? new Grid(document, all).variables(type)
                  : Mesh.variables(document.file(), all, !type.equals("PolyData")));
    }
    return variables;
  }

  /** The field data, and the times of a file with several steps. */
  @Override
  public List<Variable> attributes() throws IOException {
    Map<String, List<DataArray>> byName = new LinkedHashMap<>();
    Stream.concat(
            Stream.concat(Stream.of(document), sources.values().stream())
                .flatMap(source -> source.arrays(source.dataSet(), "FieldData").stream()),
            all.stream().flatMap(piece -> piece.arrays("FieldData").stream()))
        .filter(array -> !Piece.isBookkeeping(array))
        .forEach(
            array -> byName.computeIfAbsent(array.name(), unused -> new ArrayList<>()).add(array));
    List<Variable> attributes = new ArrayList<>();
    for (List<DataArray> copies : byName.values()) {
      attributes.add(FieldArray.of(copies));
    }
    document.dataSet().attribute("TimeValues").map(this::times).ifPresent(attributes::add);
    return attributes;
  }

  private Variable times(String list) {
    List<String> words = Fields.of(list);
    Cells cells = new Cells(words.size());
    Arrays.setAll(
        cells.values(),
        i ->
            Numerals.parse(words.get(i))
                .orElseThrow(
                    () -> document.invalid(document.dataSet(), "TimeValues", "a list of numbers")));
    return new InMemory(
        "@TimeValues",
        List.of(new Dimension("", words.size())),
        CellType.FLOAT64,
        cells,
        Optional.empty());
  }

  @Override
  public List<String> pieces() {
    return List.copyOf(sources.keySet());
  }
}
