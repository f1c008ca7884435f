package dev.ranksum.field.read.hdf5;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static java.util.Objects.requireNonNull;

import dev.ranksum.model.field.Dimension;
import io.jhdf.api.NodeType;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.message.DataSpace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names the axes of a file's datasets after their labels or dimension scales. NetCDF-4 has a scale
 * for each dimension, and an unlimited one is as long as its longest variable.
 */
final class Axes {
  private static final String NO_VARIABLE = "This is a netCDF dimension but not a netCDF variable";

  /** NetCDF-4 puts it before a variable that has a dimension's name and is not its coordinate. */
  private static final String RENAMED = "_nc4_non_coord_";

  /** What one dataset says of its axes. Its scales are given by address, or by NetCDF's number. */
  private record Claims(
      DataSpace space, List<String> labels, List<Long> scales, List<Double> numbers) {}

  private final Map<Long, Claims> datasets = new HashMap<>();
  private final Map<Long, String> scaleNames = new HashMap<>();
  private final Map<Double, Long> scalesByNumber = new HashMap<>();
  private final Set<Long> bareDimensions = new HashSet<>();
  private final Map<Long, Long> lengths = new HashMap<>();
  private boolean netcdf;

  /** Takes note of a group or a dataset, and returns it. */
  Item note(Attributes attributes) throws IOException {
    Item item = attributes.owner();
    netcdf |= attributes.showNetcdf();
    if (item.getType() != NodeType.DATASET) {
      return item;
    }
    long address = item.getAddress();
    List<Long> scales = attributes.scales();
    List<Double> numbers = List.of();
    if (attributes.showScale()) {
      scaleNames.putIfAbsent(
          address, item.getName().substring(item.getName().lastIndexOf('/') + 1));
      attributes.numbers("_Netcdf4Dimid").forEach(number -> scalesByNumber.put(number, address));
      if (attributes.texts("NAME").stream().anyMatch(name -> name.startsWith(NO_VARIABLE))) {
        bareDimensions.add(address);
        netcdf = true;
      }
      // A scale cannot have scales, so a coordinate of several axes names the others by number.
      scales = List.of(address);
      numbers = attributes.numbers("_Netcdf4Coordinates");
    }
    datasets.put(
        address, new Claims(item.space(), attributes.texts("DIMENSION_LABELS"), scales, numbers));
    return item;
  }

  /** Follows the last {@link #note}. */
  void settle() {
    datasets.forEach(
        (address, claims) -> {
          long[] sizes = claims.space().getDimensionsAsLong();
          for (int axis = 0; axis < sizes.length; axis++) {
            long scale = scale(claims, axis);
            if (netcdf && scaleNames.containsKey(scale) && !bareDimensions.contains(address)) {
              lengths.merge(scale, sizes[axis], Math::max);
            }
          }
        });
  }

  boolean isNetcdf() {
    return netcdf;
  }

  boolean isBareDimension(Item item) {
    return bareDimensions.contains(item.getAddress());
  }

  String name(Item item) {
    return netcdf
        ? item.getName().replaceFirst("(^|/)" + RENAMED + "(?=[^/]+$)", "$1")
        : item.getName();
  }

  /** Only the first unlimited axis counts steps, since h5py's users often lift every limit. */
  List<Dimension> of(Item dataset) {
    Claims claims = requireNonNull(datasets.get(dataset.getAddress()));
    long[] sizes = Item.sizes(claims.space());
    long[] limits = Arrays.copyOf(claims.space().getMaxSizes(), sizes.length);
    List<Dimension> dimensions = new ArrayList<>();
    for (int axis = 0; axis < sizes.length; axis++) {
      long scale = scale(claims, axis);
      String label = axis < claims.labels().size() ? claims.labels().get(axis) : "";
      boolean grows = limits[axis] < 0;
      if (sizes[axis] < 0 || (!grows && sizes[axis] > limits[axis])) {
        throw new HdfException("it is larger than its own limit");
      }
      dimensions.add(
          new Dimension(
              label.isEmpty() ? scaleNames.getOrDefault(scale, "") : label,
              grows ? Math.max(sizes[axis], lengths.getOrDefault(scale, 0L)) : sizes[axis],
              grows && dimensions.stream().noneMatch(Dimension::steps)));
    }
    return dimensions;
  }

  private long scale(Claims claims, int axis) {
    if (axis < claims.scales().size()) {
      return claims.scales().get(axis);
    }
    return axis < claims.numbers().size()
        ? scalesByNumber.getOrDefault(claims.numbers().get(axis), UNDEFINED_ADDRESS)
        : UNDEFINED_ADDRESS;
  }
}
