package dev.ranksum.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NeedsTest {
  private static final Path JAVA = Path.of(System.getProperty("java.home"));

  private static Map<String, Set<String>> byReadelf(Path file) throws Exception {
    Process readelf = new ProcessBuilder("readelf", "-dVW", file.toString()).start();
    Matcher line =
        Pattern.compile("(?:\\(NEEDED\\).*\\[|File: )([^\\] ]+)|Name: (\\S+) +Flags")
            .matcher(new String(readelf.getInputStream().readAllBytes(), UTF_8));
    Map<String, Set<String>> libraries = new TreeMap<>();
    Set<String> versions = new TreeSet<>();
    while (line.find()) {
      if (line.group(1) != null) {
        versions = libraries.computeIfAbsent(line.group(1), name -> new TreeSet<>());
      } else {
        versions.add(line.group(2));
      }
    }
    return libraries;
  }

  @Test
  void eachLibraryOfThisJavaIsReadAsReadelfReadsIt() throws Exception {
    assumeTrue(Files.exists(Path.of("/usr/bin/readelf")), "needs readelf");
    List<Path> libraries =
        Bundle.files(JAVA.resolve("lib")).stream()
            .filter(file -> file.toString().endsWith(".so") && Files.exists(file))
            .toList();
    assertThat(libraries).isNotEmpty();
    for (Path library : libraries) {
      assertThat(Elf.of(Files.readAllBytes(library)).orElseThrow().libraries())
          .as("%s", library)
          .isEqualTo(byReadelf(library));
    }
  }

  @ParameterizedTest
  @CsvSource({"linux-x86-64/a.so, true", "anywhere/a, true", "freebsd-x86-64/a.so, false"})
  void aLibraryInTheJarCountsUnlessItIsForAnotherSystem(
      String name, boolean counts, @TempDir Path folder) throws Exception {
    Path runtime = Files.createDirectory(folder.resolve("runtime"));
    Files.copy(JAVA.resolve("bin/java"), runtime.resolve("java"));
    Files.copy(JAVA.resolve("lib/libjli.so"), runtime.resolve("libjli.so"));
    Path jar = folder.resolve("a.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(name));
      Files.copy(JAVA.resolve("lib/libnio.so"), zip);
    }
    Map<String, Set<String>> libraries = Needs.of(runtime, jar).libraries();
    assertThat(libraries).containsKey("libc.so.6").doesNotContainKey("libjli.so");
    assertThat(libraries.containsKey("libnet.so")).isEqualTo(counts);
  }

  @ParameterizedTest
  @CsvSource({
    "libm.so.6, GLIBC_2.2.5, manylinux_2_17, glibc 2.14",
    "libm.so.6, GLIBC_2.29, manylinux_2_29, glibc 2.29",
    "libz.so.1, ZLIB_1.2.2, manylinux_2_17, 'glibc 2.14, libz.so.1 (ZLIB_1.2.2)'",
    "libstdc++.so.6, CXXABI_1.3.9, manylinux_2_24, 'glibc 2.14, libstdc++.so.6 (CXXABI_1.3.9)'",
    "libstdc++.so.6, GLIBCXX_3.4.99, linux, 'glibc 2.14, libstdc++.so.6 (GLIBCXX_3.4.99)'",
    "libm.so.6, GLIBC_ABI_DT_RELR, linux, 'glibc 2.14, GLIBC_ABI_DT_RELR'",
    "libfreetype.so.6, , linux, 'glibc 2.14, libfreetype.so.6'"
  })
  void theTagPromisesOnlyWhatEveryLinuxWithThatGlibcHas(
      String library, String version, String tag, String words) {
    Needs needs =
        new Needs(
            Map.of(
                "libc.so.6",
                Set.of("GLIBC_2.4", "GLIBC_2.14"),
                library,
                version == null ? Set.of() : Set.of(version)));
    assertThat(needs.platform("x86_64")).isEqualTo(tag + "_x86_64");
    assertThat(needs.inWords()).isEqualTo(words);
    assertThat(needs.areMetBy("2.24")).isEqualTo(tag.matches(".*_(17|24)"));
  }
}
