/** Runs cases as processes of this machine, bare or in an Apptainer image. */
@NullMarked
package dev.ranksum.launch.local;

import org.jspecify.annotations.NullMarked;
