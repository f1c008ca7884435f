package dev.ranksum.launch.keep;

import static dev.ranksum.launch.keep.KeptProject.CMAKE;
import static dev.ranksum.launch.keep.KeptProject.MAKE;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Lock;
import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With real compilers and build systems. Each sum shows which sources are in the program. */
class KeptBuildTest {
  private Path folder;
  private Sandbox files;

  @BeforeEach
  void start(@TempDir Path temporary) {
    Tools.require("make");
    Tools.require("cc");
    folder = temporary;
  }

  private KeptProject project(String command) throws IOException {
    KeptProject project = new KeptProject(folder.resolve("project"), command, "");
    files = project.files;
    return project;
  }

  private List<Path> keptFolders() throws IOException {
    return Trees.children(files.root.resolve("reports/builds")).stream()
        .filter(home -> Files.exists(home.resolve("build")))
        .toList();
  }

  @Test
  void onlyAnEditedSourceIsCompiledAgain() throws IOException {
    KeptProject project = project(MAKE).run(111, "starts afresh: no folder is kept for it yet");
    files.write("README.md", "Words");
    files.write("scenarios/s/deck.in", "An input");
    files.replace("scenarios/s/s.scenario.yaml", "repetitions: 1", "repetitions: 2");
    assertThat(project.run(111, "no source changed", "up to date").compiled()).isEmpty();
    files.replace("part.c", "10", "20");
    assertThat(project.run(121, "changes in part.c").compiled()).containsExactly("part.c");
  }

  @Test
  void aSourceWithAnOldTimeOrItsFormerTimeIsNotMissed() throws Exception {
    KeptProject project = project(MAKE).run(111);
    files.shell("sed -i s/10/20/ part.c && touch -d 2001-01-01 part.c");
    project.run(121, "afresh: part.c has changed, and its time is not after");
    files.shell(
        "sed s/20/30/ part.c >new && cat new >part.c && rm new && touch -d 2001-01-01 part.c");
    project.run(131, "afresh: part.c");
  }

  @Test
  void aHeaderIsLeftToMakeOnlyIfMakeFollowsIt() throws IOException {
    KeptProject project = project(MAKE).run(111);
    files.replace("part.h", "1", "2");
    project.run(112, "afresh: part.h has changed, and the build left");
    files.write("Makefile", files.read("Makefile") + "part.o: part.h\n");
    project.run(112, "afresh: Makefile has changed");
    files.replace("part.h", "2", "3");
    assertThat(project.run(113).compiled()).containsExactly("part.c");
  }

  @Test
  void aDependencyThatOnlyOneOfTwoUsersDeclaresIsNotEnough() throws IOException {
    KeptProject project = project(MAKE);
    files.write(
        "main.c", "#include \"part.h\"\n" + files.read("main.c").replace("100", "100 * ONES"));
    files.write("Makefile", files.read("Makefile") + "part.o: part.h\n");
    project.run(111);
    files.replace("part.h", "1", "2");
    project.run(212, "afresh: part.h has changed, and the build left main.o as it was");
  }

  @Test
  void aProgramThatIsNotLinkedAgainIsNoticed() throws IOException {
    KeptProject project = project(MAKE);
    files.write("Makefile", "all: part.o app\napp: main.o\n\t$(CC) -o $@ main.o part.o\n");
    project.run(111);
    files.replace("part.c", "10", "20");
    project.run(121, "the build left app as it was");
  }

  @Test
  void aStrippedProgramIsNotTakenOnTrust() throws IOException {
    KeptProject project = project(MAKE);
    files.write("Makefile", "all: part.o app\napp: main.o\n\t$(CC) -s -o $@ main.o part.o\n");
    project.run(111);
    files.replace("part.c", "10", "20");
    project.run(121, "app does not show what it is made of");
  }

  @Test
  void aCommandThatCompilesEverythingIsNamedAndCanBeGuarded() throws IOException {
    KeptProject project = project(MAKE + " -B").run(111).run(111, "although no source changed");
    files.replace("ranksum.yaml", "build: make", "build: test -e app || make");
    assertThat(project.run(111).run(111).compiled()).isEmpty();
    files.replace("part.c", "10", "20");
    project.run(121, "afresh");
  }

  @Test
  void theUserOfAFortranModuleIsNotLeftBehind() throws IOException {
    Tools.require("gfortran");
    KeptProject project = project(MAKE);
    files.write("m.f90", "module m\ninteger, parameter :: n = 111\nend module\n");
    files.write("p.f90", "use m\nprint '(a,i3)', 'sum = ', n\nend\n");
    files.write("Makefile", "app: m.o p.o\n\tgfortran -o $@ $^\n%.o: %.f90\n\tgfortran -c $<\n");
    project.run(111);
    files.replace("m.f90", "111", "222");
    project.run(222, "afresh: m.mod has changed");
  }

  @Test
  void aSubmoduleIsNotLeftBehind() throws IOException {
    Tools.require("gfortran");
    KeptProject project = project(MAKE);
    files.write(
        "m.f90",
        "module m\ninteger, parameter, private :: n = 111\ninterface\nmodule subroutine show\nend subroutine\nend interface\nend module\n");
    files.write(
        "s.f90",
        "submodule (m) s\ncontains\nmodule subroutine show\nprint '(a,i3)', 'sum = ', n\nend subroutine\nend submodule\n");
    files.write("p.f90", "use m\ncall show\nend\n");
    files.write(
        "Makefile", "app: m.o s.o p.o\n\tgfortran -o $@ $^\n%.o: %.f90\n\tgfortran -c $<\n");
    project.run(111);
    files.replace("m.f90", "111", "222");
    project.run(222, "afresh: m.smod has changed");
  }

  @Test
  void whatTheBuildGeneratesIsNotLeftBehind() throws IOException {
    KeptProject project = project(MAKE + " CFLAGS=-I.");
    Files.delete(files.root.resolve("part.h"));
    files.write("gen.c", "#include <stdio.h>\nint main(void) { puts(\"#define ONES 1\"); }\n");
    files.write("Makefile", "all: gen part.h app\npart.h:\n\t./gen >$@\n" + files.read("Makefile"));
    project.run(111).run(111, "no source changed");
    files.replace("gen.c", "ONES 1", "ONES 2");
    project.run(112, "afresh: gen.c has changed, and the build left part.h");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ones.txt", "ones.rst", "ones.ignored"})
  void dataThatTheBuildCopiesIsNotLeftBehind(String name) throws Exception {
    KeptProject project = project(MAKE);
    files.write(".gitignore", "reports/\n*.ignored\n");
    files.git("init");
    files.write("data/" + name, "sum = 1\n");
    files.write(
        "Makefile", "all: app copy\ncopy:\n\tcp -r $(VPATH)/data $@\n" + files.read("Makefile"));
    files.replace(
        "scenarios/s/s.scenario.yaml", "{{ builds.app }}/app", "cat {{ builds.app }}/copy/*");
    project.run(1);
    files.replace("part.c", "10", "20");
    assertThat(project.run(1).log()).doesNotContain("afresh");
    files.write("data/" + name, "sum = 22\n");
    project.run(22, "afresh");
    files.write("data/more.txt", "One more file\n");
    if (!name.endsWith("ignored")) {
      project.run(22, "afresh: data/more.txt", "One more file");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"scenarios/ones.h", "ones.ignored"})
  void anIncludedFileCountsWhereverItLies(String name) throws Exception {
    KeptProject project = project(MAKE);
    files.write(".gitignore", "reports/\n*.ignored\n");
    files.git("init");
    files.write(name, "#define ONES 1\n");
    files.write("part.h", "#include \"" + name + "\"\n");
    project.run(111).run(111, "no source changed");
    files.write(name, "#define ONES (2)\n");
    project.run(112, "afresh");
  }

  @Test
  void anIncludeIsFollowedThroughAFileOfAnyName() throws IOException {
    KeptProject project = project(MAKE);
    files.write("SIZE", "#include \"part.h\"\n");
    files.write(
        "main.c", "#include \"SIZE\"\n" + files.read("main.c").replace("100", "100 * ONES"));
    files.write("Makefile", files.read("Makefile") + "part.o: part.h\n");
    project.run(111);
    files.replace("part.h", "1", "2");
    project.run(212, "the build left main.o as it was");
  }

  @Test
  void aHeaderThatCmakeConfiguresDoesNotCostTheKeptObjects() throws IOException {
    Tools.require("cmake");
    KeptProject project = project(CMAKE);
    files.write("config.h.in", "#define NAME \"@PROJECT_NAME@\"\n");
    files.write(
        "CMakeLists.txt", files.read("CMakeLists.txt") + "configure_file(config.h.in config.h)\n");
    project.run(111);
    files.replace("part.c", "10", "20");
    assertThat(project.run(121).compiled()).containsExactly("part.c");
  }

  @Test
  void theProgramOfADeletedSourceDoesNotStay() throws Exception {
    project(MAKE).run(111);
    files.shell("rm part.c");
    files.ranksum("run").expect(FAILED, "part.o");
  }

  @Test
  void anEditDuringTheBuildIsBuiltNextTime() throws IOException {
    KeptProject project =
        project(
            MAKE
                + " && cd {{ source_dir }} && if grep -q 10 part.c; then sed -i s/10/20/ part.c; touch $OLDPWD/*; fi");
    project.run(111).run(121, "afresh: part.c changed while the last build ran");
  }

  @Test
  void whatTheBuildWritesAmongTheSourcesIsNoEdit() throws IOException {
    project(MAKE + " && echo built >>{{ source_dir }}/count")
        .run(111)
        .run(111, "no source changed")
        .run(111, "no source changed");
    assertThat(files.read("count").lines()).hasSize(3);
  }

  @Test
  void nothingIsKeptOfAFailedBuild() throws IOException {
    KeptProject project = project(MAKE).run(111);
    files.replace("part.c", "10", "10 10");
    files.ranksum("run").expect(FAILED, "part.c");
    files.replace("part.c", "10 10", "10");
    project.run(111, "afresh: the last build failed or was interrupted");
  }

  @Test
  void aBuildThatFailsOnlyOnWhatWasKeptIsNotRed() throws IOException {
    project("mkdir once && " + MAKE).run(111).run(111, "afresh: it failed in the kept folder");
  }

  @Test
  void whatALaunchWritesIntoTheFolderDoesNotLast() throws IOException {
    KeptProject project = project(MAKE);
    files.replace("scenarios/s/s.scenario.yaml", "/app\"", "/app && mkdir {{ builds.app }}/out\"");
    project.run(111).run(111, "no source changed");
    files.replace("scenarios/s/s.scenario.yaml", "/out\"", "/out && echo >{{ builds.app }}/app\"");
    project.run(111).run(111, "afresh: app in the kept folder is not as the last build left it");
  }

  @Test
  void aChangeOfTheCommandTheSetupOrWhatTheSetupGivesStartsAfresh() throws IOException {
    KeptProject project = project(MAKE).run(111);
    files.replace("ranksum.yaml", "make -f", "make -j1 -f");
    project.run(111, "afresh: the command has changed");
    Path site = Files.writeString(folder.resolve("site"), "export FLAVOUR=1");
    files.replace("ranksum.yaml", "{}", "{setup: source $(echo " + site + ")}");
    project.run(111, "afresh: the setup has changed");
    Files.writeString(site, "export FLAVOUR=2");
    project.run(111, "afresh: the variable FLAVOUR has changed");
  }

  @Test
  void anotherCompilerBehindTheSameNameOrTheSameWrapperStartsAfresh() throws IOException {
    Path compiler = script("bin/beneath", "exec cc \"$@\"");
    script("bin/mpicc", "[ \"$1\" != -show ] || exec echo beneath; exec beneath \"$@\"");
    KeptProject project = project(MAKE + " CC=mpicc");
    files.replace("ranksum.yaml", "{}", "{setup: 'PATH=" + compiler.getParent() + ":$PATH'}");
    project.run(111).run(111, "no source changed");
    script("bin/beneath", "exec cc -O1 \"$@\"");
    project.run(111, "afresh: the compiler beneath has changed");
  }

  private Path script(String name, String text) throws IOException {
    Path script = new Sandbox(folder).write(name, "#!/bin/sh\n" + text + "\n");
    script.toFile().setExecutable(true);
    return script;
  }

  @Test
  void aHeaderOutsideTheProjectCounts() throws IOException {
    Path header = new Sandbox(folder).write("include/part.h", "#define ONES 1\n");
    KeptProject project = project(MAKE + " CFLAGS=-I" + header.getParent());
    Files.delete(files.root.resolve("part.h"));
    project.run(111);
    Files.writeString(header, "#define ONES (2)\n");
    project.run(112, "afresh: the folder " + header.getParent() + " has changed");
  }

  @Test
  void aFolderThatOnlyThePrintedCommandsNameCounts() throws IOException {
    Path header = new Sandbox(folder).write("include/part.h", "#define ONES 1\n");
    KeptProject project = project(MAKE + " CFLAGS=-I$(dirname {{ source_dir }})/include");
    Files.delete(files.root.resolve("part.h"));
    project.run(111).run(111, "no source changed");
    Files.writeString(header, "#define ONES (2)\n");
    project.run(112, "afresh: " + header.getParent() + " has changed");
  }

  @Test
  void cmakeFollowsAHeaderAndForgetsTheOldDefaultOfAnOption() throws IOException {
    Tools.require("cmake");
    KeptProject project = project(CMAKE);
    files.write(
        "CMakeLists.txt",
        files.read("CMakeLists.txt")
            + "set(TENS 10 CACHE STRING \"\")\ntarget_compile_definitions(part PRIVATE TENS=${TENS})\n");
    files.replace("part.c", "10", "TENS");
    project.run(111);
    files.replace("part.h", "1", "2");
    assertThat(project.run(112, "changes in part.h").compiled()).containsExactly("part.c");
    files.replace("CMakeLists.txt", "TENS 10", "TENS 20");
    project.run(122, "afresh: CMakeLists.txt has changed");
  }

  @Test
  void aMovedProjectStartsAfreshAndARestoredCacheDoesNot() throws Exception {
    KeptProject project = project(MAKE).run(111);
    files.shell("mv reports/builds ../cache && cp -r ../cache reports/builds");
    assertThat(project.run(111, "no source changed").compiled()).isEmpty();
    Sandbox moved = new Sandbox(Files.move(files.root, folder.resolve("moved")));
    moved.ranksum("run").expect(OK);
    assertThat(moved.read("reports/latest/logs/s.log")).contains("afresh: the project's path");
  }

  @Test
  void aFolderThatAnotherRunHasOrWhoseJobsMayRunIsLeftAlone() throws IOException {
    KeptProject project = project(MAKE).run(111);
    Path first = keptFolders().get(0);
    byte[] program = Files.readAllBytes(first.resolve("build/app"));
    files.replace("part.c", "10", "20");
    Lock other = Lock.acquire(first.resolveSibling(".locks").resolve(first.getFileName()));
    try (other) {
      project.run(121, "afresh");
    }
    Files.writeString(first.resolve("claim"), "key\n" + folder);
    project.run(121, "no source changed");
    assertThat(first.resolve("build/app")).hasBinaryContent(program);
  }

  @Test
  void theFoldersThatHaveRestedLongestAreRemoved() throws Exception {
    KeptProject project = project(MAKE);
    files.shell(
        "for n in $(seq 10 39); do d=reports/builds/old-own-000000$n-1; mkdir -p $d/build; touch -d @$n $d; done");
    project.run(111).run(111, "no source changed");
    assertThat(keptFolders())
        .hasSize(16)
        .map(home -> home.getFileName().toString())
        .contains("old-own-00000039-1");
  }

  @Test
  void theBaseHasAKeptFolderOfItsOwn() throws Exception {
    Tools.require("cmake");
    KeptProject project = project(CMAKE);
    files.git("init");
    files.commit();
    files.replace("part.c", "10", "20");
    files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 121");
    files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 121");
    assertThat(project.compiled()).isEmpty();
    files.commit();
    files.ranksum("run", "--against", "HEAD").expect(OK);
    assertThat(project.compiled()).containsExactly("part.c");
    assertThat(files.git("status", "--short")).isEmpty();
  }

  @Test
  void aBaseThatBuildsAmongItsSourcesIsLaunchedFromThem() throws Exception {
    project("make -C {{ source_dir }}");
    files.replace(
        "scenarios/s/s.scenario.yaml",
        "command: \"{{ builds.app }}",
        "uses: app\ncommand: \"{{ source_dir }}");
    files.git("init");
    files.commit();
    files.replace("part.c", "10", "20");
    for (int run = 0; run < 2; run++) {
      files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 121");
    }
  }

  @Test
  void aBisectionCompilesWhatDiffersBetweenCommits() throws Exception {
    project(MAKE);
    files.replace("ranksum.yaml", "keep: true", "keep: false");
    files.git("init");
    String culprit = "";
    for (int commit = 0; commit < 8; commit++) {
      files.write(
          "part.c",
          "int part(void) { return %d; } // %d\n".formatted(commit < 5 ? 11 : 22, commit));
      files.commit();
      culprit = commit == 5 ? files.git("rev-parse", "HEAD").strip() : culprit;
    }
    files.replace("ranksum.yaml", "keep: false", "keep: true");
    files
        .ranksum("bisect", "s", "--good", "HEAD~7")
        .expect(OK, culprit + " is the first bad commit");
    StringBuilder logs = new StringBuilder();
    for (Path log : Trees.children(files.root.resolve("reports/bisect/logs"))) {
      logs.append(Files.readString(log));
    }
    assertThat(KeptProject.compiledIn(logs.toString())).filteredOn("main.c"::equals).hasSize(2);
  }
}
