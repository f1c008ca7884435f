/**
 * The stages that a runtime takes a case through, each returned by the one before: {@code
 * BuildHost}, {@code SharedBuilds}, {@code StagedFolder}, {@code BuiltFolder}, {@code ReadyFolder}
 * and {@code Nodes}.
 */
@NullMarked
package dev.ranksum.launch.stage;

import org.jspecify.annotations.NullMarked;
