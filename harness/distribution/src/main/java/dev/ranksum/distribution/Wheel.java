package dev.ranksum.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.compress.archivers.zip.UnixStat.DEFAULT_FILE_PERM;
import static org.apache.commons.compress.archivers.zip.UnixStat.FILE_FLAG;

import dev.ranksum.text.Digest;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/**
 * A bundle as a wheel for pip. It has no Python in it: pip installs the launcher as a script, and
 * the other files as data.
 */
final class Wheel {
  private static final int PLAIN_FILE = FILE_FLAG | DEFAULT_FILE_PERM;

  private final ZipArchiveOutputStream zip;
  private final StringBuilder record = new StringBuilder();

  private Wheel(ZipArchiveOutputStream zip) {
    this.zip = zip;
  }

  static Path write(Bundle bundle, Path folder, String mavenVersion, String platform, Needs needs)
      throws IOException {
    String version = mavenVersion.replace("-SNAPSHOT", ".dev0");
    String name = "ranksum-" + version;
    Path file = folder.resolve(name + "-py3-none-" + platform + ".whl");
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
      Wheel wheel = new Wheel(zip);
      for (Path member : Bundle.files(bundle.root())) {
        String path = bundle.root().relativize(member).toString();
        wheel.add(
            name + ".data/" + ("data/" + path).replaceFirst("^data/bin/", "scripts/"),
            Files.readAllBytes(member),
            Bundle.mode(member));
      }
      wheel.addText(
          name + ".dist-info/METADATA",
          Resource.text(Wheel.class, "METADATA").formatted(version, needs.inWords()));
      wheel.addText(
          name + ".dist-info/WHEEL", Resource.text(Wheel.class, "WHEEL").formatted(platform));
      String record = name + ".dist-info/RECORD";
      wheel.addText(record, wheel.record + record + ",,\n");
    }
    return file;
  }

  private void addText(String path, String text) throws IOException {
    add(path, text.getBytes(UTF_8), PLAIN_FILE);
  }

  private void add(String path, byte[] content, int mode) throws IOException {
    ZipArchiveEntry entry = new ZipArchiveEntry(path);
    entry.setUnixMode(mode);
    zip.putArchiveEntry(entry);
    zip.write(content);
    zip.closeArchiveEntry();
    String field = path.matches("[^,\"]*") ? path : '"' + path.replace("\"", "\"\"") + '"';
    record.append(field + ",sha256=" + sha256(content) + "," + content.length + "\n");
  }

  private static String sha256(byte[] content) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(Digest.start().digest(content));
  }
}
