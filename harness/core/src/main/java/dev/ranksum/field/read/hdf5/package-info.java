/**
 * HDF5 and NetCDF-4. jHDF parses the format. This package says what the values mean, and joins
 * jHDF's parts itself where its own groups and datasets would misread or fail as a whole.
 */
@NullMarked
package dev.ranksum.field.read.hdf5;

import org.jspecify.annotations.NullMarked;
