package dev.ranksum.instrument.probe;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The probe's second library, which also records where each call is made. */
public record SiteProbe(Instrument probe) implements Instrument {
  public static Optional<Instrument> of(Case wanted) {
    return Probe.of(wanted).map(SiteProbe::new);
  }

  @Override
  public String title() {
    return "the probe of call sites";
  }

  @Override
  public String format() {
    return probe.format();
  }

  @Override
  public List<Case.SharedBuild> builds() {
    return probe.builds();
  }

  @Override
  public Map<String, String> environment(Folders folders) {
    return Map.of();
  }

  @Override
  public Map<String, String> ownEnvironment(Folders folders) {
    return Map.of("RANKSUM_PROBE", preload(folders));
  }

  @Override
  public String wrapper(Folders folders) {
    return Shell.quote(preload(folders));
  }

  @Override
  public Use use() {
    return Use.TO_EXPLAIN;
  }

  private String preload(Folders folders) {
    return folders.ofSharedBuild(builds().get(0).name()) + "/sites/preload";
  }
}
