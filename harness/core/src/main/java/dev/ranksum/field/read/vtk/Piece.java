package dev.ranksum.field.read.vtk;

import dev.ranksum.field.read.vtk.xml.DataArray;
import dev.ranksum.field.read.vtk.xml.Document;
import dev.ranksum.field.read.vtk.xml.Element;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What one rank wrote.
 *
 * @param listed the extent that a parallel file takes from it
 */
record Piece(Document document, Element element, Optional<Extent> listed) {
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "vtkGhost(Type|Levels)|vtkProcessIds?|(Point|Cell)ProcessIds|vtkOriginal\\w*Ids");

  /** An array in which any of these bits marks a ghost. */
  record Ghosts(DataArray array, int bits) {
    boolean marks(double flags) {
      return ((int) flags & bits) != 0;
    }
  }

  List<DataArray> arrays(String section) {
    return document.arrays(element, section);
  }

  DataArray array(String section, int index) {
    List<DataArray> arrays = arrays(section);
    if (index >= arrays.size()) {
      throw document.file().error("a piece lacks an array in <" + section + ">.");
    }
    return arrays.get(index);
  }

  DataArray named(String section, String name) {
    return arrays(section).stream()
        .filter(array -> array.name().equals(name))
        .findFirst()
        .orElseThrow(() -> document.file().error("<" + section + "> lacks its " + name + "."));
  }

  /** The arrays that do not tell of the partition. A name that comes again is numbered. */
  Map<String, DataArray> fields(Site site) {
    Map<String, DataArray> fields = new LinkedHashMap<>();
    for (DataArray array : arrays(site.section())) {
      if (!BOOKKEEPING.matcher(array.name()).matches()) {
        String name = array.name();
        for (int number = 2; fields.containsKey(name); number++) {
          name = array.name() + " (" + number + ")";
        }
        fields.put(name, array);
      }
    }
    return fields;
  }

  /** Older files have vtkGhostLevels, in which every level but 0 is a ghost. */
  Optional<Ghosts> ghosts(Site site) {
    return arrays(site.section()).stream()
        .filter(array -> array.name().matches("vtkGhost(Type|Levels)"))
        .filter(array -> array.components() == 1)
        .map(array -> new Ghosts(array, array.name().endsWith("Type") ? site.ghostBits() : ~0))
        .findFirst();
  }
}
