/**
 * YAML as maps of text that know their file and line, and the layers that a key is inherited
 * through.
 */
@NullMarked
package dev.ranksum.scenario.yaml;

import org.jspecify.annotations.NullMarked;
