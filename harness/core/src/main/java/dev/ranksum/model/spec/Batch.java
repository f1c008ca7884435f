package dev.ranksum.model.spec;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a case asks of a batch scheduler.
 *
 * @param choices the account, the partition and the QoS that are set, by the names of their options
 * @param arguments more options for the job script, one a line
 * @param timeLimit null for the longest that the launches can take
 * @param maxJobs how many cases may be in the queue at once
 */
public record Batch(
    Program.Placement placement,
    Map<String, String> choices,
    List<String> arguments,
    boolean exclusive,
    @Nullable Duration timeLimit,
    Duration queueTimeout,
    int maxJobs) {}
