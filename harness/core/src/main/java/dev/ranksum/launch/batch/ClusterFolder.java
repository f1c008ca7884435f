package dev.ranksum.launch.batch;

import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.stage.Nodes;
import dev.ranksum.launch.stage.ReadyFolder;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A work folder that the cluster's nodes can see.
 *
 * @param entries each task as the agent runs it, in an order that a resumed run repeats
 */
record ClusterFolder(
    Case wanted, Map<Task, Spool.Entry> entries, CaseFolder caseFolder, BatchRuntime runtime)
    implements ReadyFolder {
  @Override
  public Nodes occupy(List<ReadyFolder> partners) throws IOException {
    Spool.Entry survey =
        new Spool.Entry(
            new Step("", Machine.survey("true", List.of()), Map.of(), Duration.ofMinutes(2)),
            Optional.empty(),
            "",
            caseFolder.path(),
            List.of(),
            1);
    List<Spool.Entry> all = new ArrayList<>(List.of(survey));
    all.addAll(entries.values());
    partners.forEach(partner -> all.addAll(((ClusterFolder) partner).entries.values()));
    int launches =
        entries.keySet().stream().filter(task -> !task.dispensable()).mapToInt(Task::times).sum();
    JobRequest request =
        new JobRequest(wanted, 1 + partners.size(), launches - wanted.schedule().mostLaunches());
    Spool spool = new Spool(caseFolder.nextJob(), all, runtime.scheduler(), request);
    Optional<Scheduler.Inherited> inherited = runtime.scheduler().inherited();
    Allocation allocation =
        inherited.isPresent()
            ? new InheritedAllocation(wanted, inherited.get(), spool)
            : new Job(request, spool, runtime);
    return new Booking(spool, allocation, runtime, survey);
  }
}
