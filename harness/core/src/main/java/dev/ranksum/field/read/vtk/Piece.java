package dev.ranksum.field.read.vtk;

import dev.ranksum.field.read.vtk.xml.DataArray;
import dev.ranksum.field.read.vtk.xml.Document;
import dev.ranksum.field.read.vtk.xml.XmlElement;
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
record Piece(Document document, XmlElement element, Optional<Extent> listed) {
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

  /** An array that is not written again for a time step stays as it was. */
  DataArray named(String section, String name, int step) {
    List<DataArray> arrays = allNamed(section, name);
    if (arrays.isEmpty()) {
      throw document.file().error("<" + section + "> lacks its " + name + ".");
    }
    return arrays.get(Math.min(step, arrays.size() - 1));
  }

  List<DataArray> allNamed(String section, String name) {
    return arrays(section).stream().filter(array -> array.name().equals(name)).toList();
  }

  /** What the array of a time step is called, where the first has this name. */
  static String inStep(String name, int step) {
    return step == 0 ? name : name + " (" + (step + 1) + ")";
  }

  /** Whether an array only tells of the partition. */
  static boolean isBookkeeping(DataArray array) {
    return BOOKKEEPING.matcher(array.name()).matches();
  }

  /** The arrays that do not tell of the partition. A name that comes again is numbered. */
  Map<String, DataArray> fields(ArraySite site) {
    Map<String, DataArray> fields = new LinkedHashMap<>();
    for (DataArray array : arrays(site.section())) {
      if (!isBookkeeping(array)) {
        String name = array.name();
        for (int step = 1; fields.containsKey(name); step++) {
          name = inStep(array.name(), step);
        }
        fields.put(name, array);
      }
    }
    return fields;
  }

  /** Older files have vtkGhostLevels, in which every level but 0 is a ghost. */
  Optional<Ghosts> ghosts(ArraySite site) {
    return arrays(site.section()).stream()
        .filter(array -> array.name().matches("vtkGhost(Type|Levels)"))
        .filter(array -> array.components() == 1)
        .map(array -> new Ghosts(array, array.name().endsWith("Type") ? site.ghostBits() : ~0))
        .findFirst();
  }
}
