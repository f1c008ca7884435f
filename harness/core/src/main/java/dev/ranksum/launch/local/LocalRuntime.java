package dev.ranksum.launch.local;

import dev.ranksum.launch.CaseRuntime;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs cases as processes of this machine, bare or in an Apptainer image. */
public final class LocalRuntime implements CaseRuntime {
  private final Runtimes.Setting setting;
  private final Map<Case.Site, Apptainer> images = new HashMap<>();
  private final Supervisors supervisors = new Supervisors();

  public LocalRuntime(Runtimes.Setting setting) {
    this.setting = setting;
  }

  @Override
  public LocalWorkplace open(Case wanted, Path scratch) throws IOException {
    Supervisor supervisor = supervisors.current();
    return new LocalWorkplace(
        wanted,
        scratch,
        setting,
        supervisor,
        Apptainer.isUsedBy(wanted) ? imageOf(wanted, supervisor, scratch) : null);
  }

  private synchronized Apptainer imageOf(Case wanted, Supervisor supervisor, Path scratch)
      throws IOException {
    Apptainer image = images.get(wanted.site());
    if (image == null) {
      image =
          Apptainer.find(
              wanted.site(), setting.project(), supervisor, Files.createDirectories(scratch));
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
  }
}
