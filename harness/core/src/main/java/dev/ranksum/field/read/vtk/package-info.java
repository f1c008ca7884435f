/**
 * Reads VTK's XML data sets, so that a field gives the same variables however it is partitioned.
 */
@NullMarked
package dev.ranksum.field.read.vtk;

import org.jspecify.annotations.NullMarked;
