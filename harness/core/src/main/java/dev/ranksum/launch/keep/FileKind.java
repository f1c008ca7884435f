package dev.ranksum.launch.keep;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a file is to a build, as far as its name tells. */
enum FileKind {
  /** It says how to build. No build system notices every change of one. */
  RULES(
      "(GNU)?[Mm]akefile.*|[Mm]ake\\..+|CMakeLists\\.txt|CMake(User)?Presets\\.json|configure(\\.ac)?"
          + "|meson(\\.build|\\.options|_options\\.txt)|fpm\\.toml|.+\\.(mk|mak|make|cmake|ninja)"),
  /** It is compiled. */
  SOURCE("(?i).+\\.(c|cc|cpp|cxx|c\\+\\+|cu|cuf|hip|s|f|for|ftn|fpp|f77|f90|f95|f03|f08)"),
  /** It is included by what is compiled. */
  HEADER("(?i).+\\.(h|hh|hpp|hxx|h\\+\\+|cuh|inc|inl|ipp|tpp|tcc|def|fh|fi|h90)"),
  LIBRARY(".+\\.(a|so|so\\.[\\d.]+|dylib|mod)"),
  /** It is an editor's, a tool's or for people, unless the build names it. */
  ASIDE(
      "(?i).+\\.(log|swp|orig|bak)|.+~|#.+#|\\.gitignore|\\.gitlab-ci\\.yml"
          + "|(README|LICEN[CS]E|COPYING|NEWS|NOTES|TODO|AUTHORS|CHANGELOG|CONTRIBUTING)(\\.(md|rst|txt|adoc))?"),
  /** It is mostly for people, but may be data that the build copies or converts. */
  PROSE("(?i).+\\.(md|rst|txt|adoc|tex|pdf|png|svg|jpg)"),
  OTHER("(?s).*");

  private final Pattern names;

  FileKind(String names) {
    this.names = Pattern.compile(names);
  }

  static FileKind of(String path) {
    String name = nameOf(path);
    return Stream.of(values())
        .filter(kind -> kind.names.matcher(name).matches())
        .findFirst()
        .orElseThrow();
  }

  static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  boolean isForPeople() {
    return this == ASIDE || this == PROSE;
  }

  boolean isCode() {
    return this == SOURCE || this == HEADER;
  }
}
