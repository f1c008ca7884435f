package dev.ranksum.launch.batch;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.StepScript;
import dev.ranksum.launch.local.Apptainer;
import dev.ranksum.launch.local.LocalHost;
import dev.ranksum.launch.local.LocalRuntime;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.launch.stage.ReadyFolder;
import dev.ranksum.launch.stage.SharedBuilds;
import dev.ranksum.launch.stage.StagedFolder;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds one revision of a case on this machine, for nodes that share its file system. */
final class LoginHost implements BuildHost {
  private final Case wanted;
  private final BatchRuntime runtime;
  private final CaseFolder caseFolder;
  private final Path folder;
  private final LocalHost local;

  /** Whether an earlier process of this run has built the case, and a job may be using it. */
  private final boolean builtBefore;

  LoginHost(Case wanted, BatchRuntime runtime, LocalRuntime login, CaseFolder caseFolder)
      throws IOException {
    this.wanted = wanted;
    this.runtime = runtime;
    this.caseFolder = caseFolder;
    folder = caseFolder.nextSide();
    builtBefore = Files.exists(folder.resolve("ready"));
    if (!builtBefore) {
      Trees.delete(folder);
    }
    local = login.open(wanted, folder);
  }

  @Override
  public String identity() {
    return local.identity() + "\n" + wanted.site().runtime();
  }

  @Override
  public Map<String, String> tools() {
    return local.tools();
  }

  @Override
  public Folders folders() {
    return local.folders();
  }

  @Override
  public RankStarter rankStarter() {
    return runtime
        .scheduler()
        .rankStarter(
            wanted,
            Optional.ofNullable(local.image()).map(image -> image.enter(folders().source())));
  }

  @Override
  public Outcome ask(Step step) throws IOException {
    Map<String, String> env = new HashMap<>(step.env());
    env.put("RANKSUM_SITE_LAUNCHER", runtime.scheduler().launcher());
    return local.ask(new Step(step.setup(), step.script(), env, step.timeout()));
  }

  @Override
  public SharedBuilds beginBuild() {
    return local;
  }

  @Override
  public StagedFolder stage(List<Case.Input> inputs) throws IOException {
    if (builtBefore) {
      return new StagedFolder(step -> Outcome.DONE_BEFORE, (additions, tasks) -> ready(tasks));
    }
    local.copyIn(inputs);
    return new StagedFolder(
        local::runInWorkFolder,
        (additions, tasks) -> {
          local.copyIn(additions);
          Files.writeString(folder.resolve("ready"), "");
          return ready(tasks);
        });
  }

  private ReadyFolder ready(List<Task> tasks) {
    Apptainer image = local.image();
    Map<Task, Spool.Entry> entries = new LinkedHashMap<>();
    for (Task task : tasks) {
      entries.put(
          task,
          new Spool.Entry(
              image == null || task.outsideImage()
                  ? task.step()
                  : image.around(task.step(), folders().source()),
              task.after()
                  .map(after -> image == null ? after : image.around(after, folders().source())),
              StepScript.reset(local.work().toString(), folder.resolve("as-built").toString()),
              local.work(),
              task.files(),
              task.times()));
    }
    return new ClusterFolder(wanted, entries, caseFolder, runtime);
  }

  @Override
  public void close() {
    local.close();
  }
}
