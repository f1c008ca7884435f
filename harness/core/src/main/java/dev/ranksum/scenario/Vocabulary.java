package dev.ranksum.scenario;

import dev.ranksum.model.spec.Case;
import java.util.List;
import java.util.function.Consumer;

/**
 * The runtimes and formats that exist. A scenario that names another is refused with its line.
 *
 * @param instruments the formats that measure real processes
 * @param checkCollector throws {@link InputException} for settings that a format cannot work with
 */
public record Vocabulary(
    List<String> runtimes,
    List<String> formats,
    List<String> instruments,
    Consumer<Case.Collect> checkCollector) {}
