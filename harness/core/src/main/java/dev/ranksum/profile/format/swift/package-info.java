/** SWIFT's logs of MPI requests. */
@NullMarked
package dev.ranksum.profile.format.swift;

import org.jspecify.annotations.NullMarked;
