/** The classic NetCDF formats CDF-1, CDF-2 and CDF-5. NetCDF-4 is a kind of HDF5. */
@NullMarked
package dev.ranksum.field.read.netcdf;

import org.jspecify.annotations.NullMarked;
