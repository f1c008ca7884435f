package dev.ranksum.launch.keep;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where the shared builds of one host lie on this machine: in a kept folder, or in the run's own.
 *
 * @param tools equal for hosts that have the same tools, whichever revision they build
 * @param jobsMayOutlive whether a scheduler's jobs use them, which go on if Ranksum is killed
 */
public record BuildFolders(
    Case wanted, String tools, Path runScratch, KeptFolders lender, boolean jobsMayOutlive) {
  /** Empty for a build that is not kept. */
  public Optional<KeptFolder> kept(String build) {
    Optional<Case.SharedBuild> used = used(build).filter(Case.SharedBuild::keep);
    try {
      return used.isEmpty()
          ? Optional.empty()
          : Optional.of(lender.of(wanted, used.get(), tools, jobsMayOutlive));
    } catch (IOException e) {
      throw new CaseFailure(
          "cannot keep the folder of the shared build \"" + build + "\": " + Words.cause(e), e);
    }
  }

  /** A path in the run's folder, which is equal for hosts that can share the build. */
  public Path inRun(String build) {
    String key =
        String.join(
            "\0",
            tools,
            used(build).map(own -> wanted.preparation().sourceRoot() + own.variant()).orElse(""),
            kept(build).map(folder -> folder.lease().toString()).orElse(""));
    return runScratch.resolve("builds").resolve(build + "-" + Digest.of(key).substring(0, 12));
  }

  /**
   * Empty for an instrument's build, which its name tells from others, and which all revisions
   * share.
   */
  private Optional<Case.SharedBuild> used(String build) {
    return wanted.preparation().uses().stream().filter(one -> one.name().equals(build)).findFirst();
  }
}
