package dev.ranksum.field.read.vtk;

import dev.ranksum.field.read.vtk.xml.DataArray;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One array as all pieces have it.
 *
 * @param model the first of them, whose type and components the others must share
 * @param arrays one for each piece
 */
record JoinedArray(
    String name, DataArray model, List<Piece> pieces, List<Optional<DataArray>> arrays) {
  /**
   * The fields of some pieces.
   *
   * @param taken names that other variables have, which these must not get
   */
  static List<JoinedArray> of(List<Piece> pieces, ArraySite site, Set<String> taken) {
    List<Map<String, DataArray>> each = pieces.stream().map(piece -> piece.fields(site)).toList();
    Map<String, DataArray> models = new LinkedHashMap<>();
    each.forEach(arrays -> arrays.forEach(models::putIfAbsent));
    List<JoinedArray> fields = new ArrayList<>();
    models.forEach(
        (key, model) -> {
          String name = key;
          while (!taken.add(name)) {
            name += " (" + Words.of(site) + "s)";
          }
          fields.add(
              new JoinedArray(
                  name,
                  model,
                  pieces,
                  each.stream().map(arrays -> Optional.ofNullable(arrays.get(key))).toList()));
        });
    return fields;
  }

  /** An array that every piece must have, such as its points. There is at least one piece. */
  static JoinedArray of(String name, List<Piece> pieces, Function<Piece, DataArray> array) {
    List<Optional<DataArray>> arrays = pieces.stream().map(array).map(Optional::of).toList();
    return new JoinedArray(name, arrays.get(0).orElseThrow(), pieces, arrays);
  }

  CellType type() {
    return model.type();
  }

  int components() {
    return model.components();
  }

  /** The given axes, and one for the components if there are several. */
  List<Dimension> dimensions(List<Dimension> axes) {
    List<Dimension> dimensions = new ArrayList<>(axes);
    if (components() > 1) {
      dimensions.add(new Dimension("component", components()));
    }
    return List.copyOf(dimensions);
  }

  DataArray in(int piece) {
    DataArray array =
        arrays
            .get(piece)
            .orElseThrow(
                () ->
                    pieces
                        .get(piece)
                        .document()
                        .file()
                        .error("it lacks " + Words.quoted(name) + ", which other pieces have."));
    if (array.type() != type() || array.components() != components()) {
      throw array.error("its type or its number of components is not that of the other pieces.");
    }
    return array;
  }
}
