package dev.ranksum.launch.local;

import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.keep.KeptFolders;
import dev.ranksum.launch.stage.CaseRuntime;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs cases as processes of this machine, bare or in an Apptainer image. */
public final class LocalRuntime implements CaseRuntime {
  private final RunContext context;
  private final KeptFolders kept;
  private final List<String> schedulerPrefixes;
  private final Map<Case.Site, Apptainer> images = new HashMap<>();
  private final Supervisors supervisors = new Supervisors();

  /**
   * Starts nothing yet.
   *
   * @param schedulerPrefixes how the names of the variables begin that an image must not see
   */
  public LocalRuntime(RunContext context, List<String> schedulerPrefixes) {
    this.schedulerPrefixes = schedulerPrefixes;
    this.context = context;
    kept = new KeptFolders(context);
  }

  @Override
  public LocalHost open(Case wanted, Path scratch) throws IOException {
    Supervisor supervisor = supervisors.current();
    return new LocalHost(
        wanted,
        scratch,
        context,
        kept,
        supervisor,
        Apptainer.isUsedBy(wanted) ? imageOf(wanted, supervisor, scratch) : null);
  }

  private synchronized Apptainer imageOf(Case wanted, Supervisor supervisor, Path scratch)
      throws IOException {
    Apptainer image = images.get(wanted.site());
    if (image == null) {
      image =
          Apptainer.find(
              wanted.site(),
              context.project(),
              schedulerPrefixes,
              supervisor,
              Files.createDirectories(scratch));
      images.put(wanted.site(), image);
    }
    return image;
  }

  @Override
  public void cancel() {
    supervisors.cancel();
  }

  @Override
  public void close() {
    supervisors.close();
    kept.close();
  }
}
