/** The syntax of a VTK XML file: its elements, and the encodings in which its arrays are stored. */
@NullMarked
package dev.ranksum.field.read.vtk.xml;

import org.jspecify.annotations.NullMarked;
