/**
 * Finds the same places in two meshes, whatever their order and however often partitions repeat
 * them.
 */
@NullMarked
package dev.ranksum.field.mesh;

import org.jspecify.annotations.NullMarked;
