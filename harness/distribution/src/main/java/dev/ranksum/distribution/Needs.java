package dev.ranksum.distribution;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * What a machine must have to run a bundle.
 *
 * @param libraries those that are not in the bundle, each with the versions of symbols that it uses
 */
record Needs(Map<String, Set<String>> libraries) {
  private static final Pattern OF_GLIBC =
      Pattern.compile("lib(c|m|dl|rt|pthread)\\.so\\.\\d|ld-linux.*|ld64\\.so\\.\\d");
  private static final Set<String> ON_EVERY_LINUX =
      Set.of("libz.so.1", "libstdc++.so.6", "libgcc_s.so.1");
  private static final Pattern SYMBOL_VERSION = Pattern.compile("([A-Z]+)_(\\d+(?:\\.\\d+)*)");

  /** The newest versions that go with a glibc on any distribution, by auditwheel's policies. */
  private static final Map<String, List<String>> SHIPPED_WITH =
      Map.of(
          "2.17", List.of("GLIBCXX_3.4.19", "CXXABI_1.3.7", "GCC_4.7.0", "ZLIB_1.2.5.2"),
          "2.24", List.of("GLIBCXX_3.4.22", "CXXABI_1.3.10"),
          "2.27", List.of("GLIBCXX_3.4.24", "CXXABI_1.3.11", "GCC_7.0.0", "ZLIB_1.2.9"),
          "2.34", List.of("GLIBCXX_3.4.29", "CXXABI_1.3.13"),
          "2.39", List.of("GLIBCXX_3.4.33", "CXXABI_1.3.15", "GCC_14.0.0", "ZLIB_1.2.12"));

  /** The oldest glibc that pip knows on every processor. */
  private static final Version OLDEST = Version.parse("2.17");

  /** Reads each program and library of a runtime, and those that the jar has for its processor. */
  static Needs of(Path runtime, Path jar) throws IOException {
    List<Path> files = Bundle.files(runtime);
    List<Elf> programs = new ArrayList<>();
    for (Path file : files) {
      Elf.of(Files.readAllBytes(file)).ifPresent(programs::add);
    }
    Set<String> processors = programs.stream().map(Elf::processor).collect(toSet());
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        // JNA and LZ4 bring libraries for other systems too, in folders named after those.
        if (!entry.getName().matches(".*(\\.class|(bsd|sunos)-.*)")) {
          try (InputStream content = zip.getInputStream(entry)) {
            Elf.of(content.readAllBytes())
                .filter(library -> processors.contains(library.processor()))
                .ifPresent(programs::add);
          }
        }
      }
    }
    Map<String, Set<String>> libraries = new TreeMap<>();
    for (Elf program : programs) {
      program
          .libraries()
          .forEach(
              (name, versions) ->
                  libraries.computeIfAbsent(name, unused -> new TreeSet<>()).addAll(versions));
    }
    files.forEach(file -> libraries.remove(file.getFileName().toString()));
    return new Needs(libraries);
  }

  /**
   * The glibc from which on any distribution has all that is needed. Empty if a library, or a
   * version of one, is not known to come with any.
   */
  private Optional<Version> runsFromGlibc() {
    boolean known =
        !libraries.isEmpty()
            && furtherLibraries().allMatch(ON_EVERY_LINUX::contains)
            && versions().allMatch(version -> glibcWith(version).isPresent());
    return known
        ? Stream.concat(
                Stream.of(OLDEST), versions().flatMap(version -> glibcWith(version).stream()))
            .max(Comparator.naturalOrder())
        : Optional.empty();
  }

  /** Whether every Linux with some glibc has all that is needed. */
  boolean areMetBy(String glibc) {
    return runsFromGlibc().filter(first -> first.compareTo(Version.parse(glibc)) <= 0).isPresent();
  }

  /** A wheel's platform tag. A plain {@code linux} promises nothing. */
  String platform(String processor) {
    return runsFromGlibc()
            .map(glibc -> "manylinux_" + glibc.toString().replace('.', '_'))
            .orElse("linux")
        + "_"
        + processor;
  }

  /** Such as "glibc 2.17, libstdc++.so.6 (CXXABI_1.3.9), libz.so.1". */
  String inWords() {
    return Stream.concat(
            newest(versions())
                .filter(version -> version.startsWith("GLIBC_"))
                .map(version -> version.replaceFirst("GLIBC_(?=\\d)", "glibc ")),
            furtherLibraries().sorted().map(this::withVersions))
        .collect(joining(", "));
  }

  private String withVersions(String library) {
    String versions =
        newest(libraries.getOrDefault(library, Set.of()).stream()).collect(joining(" "));
    return versions.isEmpty() ? library : library + " (" + versions + ")";
  }

  private Stream<String> furtherLibraries() {
    return libraries.keySet().stream().filter(OF_GLIBC.asMatchPredicate().negate());
  }

  private Stream<String> versions() {
    return libraries.values().stream().flatMap(Set::stream);
  }

  private static Stream<String> newest(Stream<String> versions) {
    List<String> all = versions.distinct().sorted().toList();
    return all.stream()
        .filter(one -> all.stream().noneMatch(other -> !other.equals(one) && covers(other, one)));
  }

  private static Optional<Version> glibcWith(String version) {
    if (version.matches("GLIBC_2(\\.\\d+)+")) {
      return Optional.of(Version.parse(version.substring("GLIBC_".length())));
    }
    return SHIPPED_WITH.entrySet().stream()
        .filter(row -> row.getValue().stream().anyMatch(shipped -> covers(shipped, version)))
        .map(row -> Version.parse(row.getKey()))
        .min(Comparator.naturalOrder());
  }

  /** Whether a library that has one version of symbols has the other too. */
  private static boolean covers(String newer, String older) {
    Matcher one = SYMBOL_VERSION.matcher(newer);
    Matcher other = SYMBOL_VERSION.matcher(older);
    return one.matches()
        && other.matches()
        && one.group(1).equals(other.group(1))
        && Version.parse(one.group(2)).compareTo(Version.parse(other.group(2))) >= 0;
  }
}
