package dev.ranksum.profile.format.cube;

import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.text.Glob;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A {@code .cubex} file: every metric of every call path on every thread. */
public final class CubeFormat extends ProfilerFormat {
  private static final Pattern MEMBER =
      Pattern.compile("(\\./)?(anchor\\.xml|remapping\\.spec|(ghost_)?\\d+\\.(data|index))\0");
  private static final int NAME_LENGTH = 100;

  public CubeFormat() {
    super("cube");
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("*/profile.cubex"));
  }

  /** By the name of its first member, which starts a tar archive. */
  @Override
  public boolean isSignedBy(byte[] head) {
    try (InputStream in = CubeArchive.unpacked(new ByteArrayInputStream(head))) {
      return MEMBER
          .matcher(new String(in.readNBytes(NAME_LENGTH), StandardCharsets.ISO_8859_1))
          .lookingAt();
    } catch (IOException notGzipAfterAll) {
      return false;
    }
  }

  @Override
  public boolean isSuggestedBy(Source source) {
    return source.hasExtension("cubex");
  }

  @Override
  public Reader configure(Settings settings) {
    return (sources, sink) -> {
      Source source = theProfile(sources);
      try (CubeArchive archive = CubeArchive.open(source)) {
        new CubeProfile(archive, Anchor.read(archive), sink).send();
      }
    };
  }

  /** Score-P puts its settings and a manifest beside the profile. */
  private Source theProfile(List<Source> sources) throws IOException {
    List<Source> profiles = new ArrayList<>();
    for (Source source : sources) {
      if (isSuggestedBy(source) || isSignedBy(source.head())) {
        profiles.add(source);
      }
    }
    if (profiles.size() > 1) {
      throw profiles
          .get(0)
          .error("this and " + profiles.get(1).name() + " are two profiles. Name one of them.");
    }
    return profiles.isEmpty() ? sources.get(0) : profiles.get(0);
  }
}
