/**
 * Reads scenario files and {@code ranksum.yaml}, and expands them to cases. Every mistake is found
 * here, with its file and line.
 */
@NullMarked
package dev.ranksum.scenario;

import org.jspecify.annotations.NullMarked;
