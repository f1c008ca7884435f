package dev.ranksum.bisect.measure;

import dev.ranksum.experiment.Lab;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.vcs.Checkouts;
import java.nio.file.Path;

/**
 * What the comparisons of one bisection share.
 *
 * @param report the folder that gets a log for each revision
 */
public record BisectContext(
    RunOptions options, Lab lab, Checkouts checkouts, FieldComparer fields, Path report) {}
