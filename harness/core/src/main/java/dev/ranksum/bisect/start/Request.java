package dev.ranksum.bisect.start;

import dev.ranksum.model.Project;
import dev.ranksum.run.plan.OptionValues;
import dev.ranksum.text.Glob;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What a user asks to bisect. Whatever is left open comes from the last run.
 *
 * @param cases none for that of the last run's worst finding
 * @param values the options that choose cases, and where they run
 * @param restart whether to forget what an interrupted bisection has measured
 */
public record Request(
    Project project,
    List<Glob> cases,
    Optional<Glob> metric,
    Optional<String> good,
    Optional<String> bad,
    OptionValues values,
    Optional<Path> output,
    boolean restart) {}
