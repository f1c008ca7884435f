/** PETSc's {@code -log_view}, as text, CSV and XML. */
@NullMarked
package dev.ranksum.profile.format.petsc;

import org.jspecify.annotations.NullMarked;
