/** HDF5 and NetCDF-4: which variables a file has, and what their axes and values mean. */
@NullMarked
package dev.ranksum.field.read.hdf5;

import org.jspecify.annotations.NullMarked;
