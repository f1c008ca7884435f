package dev.ranksum.distribution;

import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes the archive with its own Java and the wheel, and says what they need. */
public final class Bundler {
  /** That of RHEL 8, which many clusters run. */
  private static final String GLIBC_OF_CLUSTERS = "2.28";

  private static final String WAY_OUT =
      "Name another JDK, such as Temurin, with -Druntime.jdk=FOLDER; see docs/install.md.";

  private final Path target;
  private final String version;

  Bundler(Path target, String version) {
    this.target = target;
    this.version = version;
  }

  /**
   * The arguments are the build's folder, the version, and the properties {@code runtime.jdk} and
   * {@code runtime.glibc}, which may be empty.
   */
  public static void main(String[] arguments) throws IOException {
    Bundler bundler = new Bundler(Path.of(arguments[0]), arguments[1]);
    try {
      bundler.make(arguments[2], arguments[3]);
    } catch (InputException e) {
      System.err.println("[ERROR] " + e.getMessage());
      System.exit(1);
    }
  }

  void make(String namedJdk, String glibc) throws IOException {
    if (!glibc.matches("(2\\.\\d+)?")) {
      throw new InputException("-Druntime.glibc=" + glibc + " is no version such as 2.28.");
    }
    // Those of an earlier build must not pass for this one's.
    for (Path old : Trees.children(target)) {
      if (old.getFileName().toString().matches("ranksum-.*(-linux-.*\\.tar\\.gz|\\.whl)")) {
        Files.delete(old);
      }
    }
    Jdk jdk = new Jdk(Path.of(namedJdk.isEmpty() ? System.getProperty("java.home") : namedJdk));
    Path assembled = target.resolve("ranksum-" + version);
    try {
      Bundle bundle;
      try {
        bundle = Bundle.from(assembled.resolve(assembled.getFileName()), jdk);
      } catch (InputException e) {
        complain(
            "No archive with its own Java is made: " + e.getMessage() + ".",
            !namedJdk.isEmpty() || !glibc.isEmpty());
        return;
      }
      pack(bundle, jdk, glibc);
    } finally {
      Trees.delete(assembled);
    }
  }

  private void pack(Bundle bundle, Jdk jdk, String glibc) throws IOException {
    String processor = jdk.processor();
    Needs needs = bundle.noteNeeds(processor);
    System.out.println(
        "[INFO] With Java "
            + jdk.version()
            + " of "
            + jdk.home()
            + ", the archive needs "
            + needs.inWords());
    String oldest = glibc.isEmpty() ? GLIBC_OF_CLUSTERS : glibc;
    if (!needs.areMetBy(oldest)) {
      complain(
          "That is more than a Linux with glibc " + oldest + " is sure to have.", !glibc.isEmpty());
    }
    tell(bundle.writeArchive(target, "ranksum-" + version + "-linux-" + processor));
    tell(Wheel.write(bundle, target, version, needs.platform(processor), needs));
  }

  /** A build that asked for nothing goes on, since it may be after the jar or the plugin alone. */
  private static void complain(String problem, boolean fatal) {
    if (fatal) {
      throw new InputException(problem + " " + WAY_OUT);
    }
    System.out.println("[WARNING] " + problem + " " + WAY_OUT);
  }

  private static void tell(Path file) throws IOException {
    System.out.println("[INFO] Wrote " + file + ", " + Math.round(Files.size(file) / 1e6) + " MB");
  }
}
