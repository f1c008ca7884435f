/**
 * One revision of a case, in stages: {@code SideFactory} opens a {@code Side}, which is built, and
 * then launched through a {@code MachineLease}.
 */
@NullMarked
package dev.ranksum.experiment.side;

import org.jspecify.annotations.NullMarked;
