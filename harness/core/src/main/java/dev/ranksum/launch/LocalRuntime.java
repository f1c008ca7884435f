package dev.ranksum.launch;

import dev.ranksum.model.Case;
import java.io.IOException;
import java.nio.file.Path;

/** Runs cases as processes of this machine. */
final class LocalRuntime implements CaseRuntime {
  private final Runtimes.Setting setting;
  private final Supervisors supervisors = new Supervisors();

  LocalRuntime(Runtimes.Setting setting) {
    this.setting = setting;
  }

  @Override
  public Workplace open(Case wanted, Path scratch) throws IOException {
    return new LocalWorkplace(wanted, scratch, setting, supervisors.current());
  }

  @Override
  public void cancel() {
    supervisors.cancel();
  }

  @Override
  public void close() throws IOException {
    supervisors.close();
  }
}
