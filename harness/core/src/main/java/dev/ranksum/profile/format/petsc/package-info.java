/** PETSc's {@code -log_view}, as text and as CSV. */
@NullMarked
package dev.ranksum.profile.format.petsc;

import org.jspecify.annotations.NullMarked;
