package dev.ranksum.launch.keep;

import static dev.ranksum.launch.keep.KeptProject.CMAKE;
import static dev.ranksum.launch.keep.KeptProject.MAKE;
import static dev.ranksum.launch.keep.KeptProject.REUSED;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With real compilers and build systems. Each sum shows which sources are in the program. */
class KeptBuildTest {
  @TempDir Path folder;
  private Sandbox files;

  private KeptProject project(String command) throws IOException {
    KeptProject project = new KeptProject(folder.resolve("project"), command, "");
    files = project.files;
    return project;
  }

  @Test
  void whatTheBuildNeverReadCostsNoBuild() throws IOException {
    KeptProject project = project(MAKE + " && echo built >>" + folder.resolve("count"));
    files.write("README.md", "Words");
    project.run(111, "starts afresh: no finished build");
    files.ranksum("approve").expect(OK);
    files.write("README.md", "Other words");
    files.write("scenarios/s/deck.in", "An input");
    files.replace("scenarios/s/s.scenario.yaml", "repetitions: 1", "repetitions: 2");
    project.run(111, REUSED);
    assertThat(folder.resolve("count")).hasContent("built");
  }

  @Test
  void cmakeIsReusedAndForgetsWhatItHasCached() throws Exception {
    Tools.require("cmake");
    KeptProject project = project(CMAKE);
    files.write(
        "CMakeLists.txt",
        files.read("CMakeLists.txt")
            + """
            file(STRINGS tens.txt tens)
            set(TENS ${tens} CACHE STRING "")
            target_compile_definitions(part PRIVATE TENS=${TENS})
            file(GLOB_RECURSE decks *.deck)
            """);
    files.replace("part.c", "10", "TENS");
    files.write("tens.txt", "10\n");
    project.run(111).run(111, REUSED);
    files.write("tens.txt", "20\n");
    project.run(121, "afresh: tens.txt has changed");
  }

  @Test
  void theUserOfAFortranModuleIsNotLeftBehind() throws IOException {
    Tools.require("gfortran");
    KeptProject project = project(MAKE);
    files.write("m.f90", "module m\ninteger, parameter :: n = 111\nend module\n");
    files.write("p.f90", "use m\nprint '(a,i3)', 'sum = ', n\nend\n");
    files.write("Makefile", "app: m.o p.o\n\tgfortran -o $@ $^\n%.o: %.f90\n\tgfortran -c $<\n");
    project.run(111).run(111, REUSED);
    files.replace("m.f90", "111", "222");
    project.run(222, "afresh: m.f90 has changed");
  }

  /** Each build gets at a file in a way that no open of the file's own path shows. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          ln -s $D d && test -e d/new && N=2 || N=1 && rm d     ; touch new
          ln -s $D a && mv a b && N=$(cat b/n) && rm b          ; echo 2 >n
          mkdir -p x/y && N=$(cat x/y/../../../../../../../data/n) && rm -r x ; echo 2 >n
          N=$(cd $D && ls | grep -c n$)                         ; touch an
          N=$(($(stat -c %s $D/n) - 1))                         ; echo 11 >n
          test $D/n -nt $D/tool && N=2 || N=1                   ; touch -d tomorrow n
          test -x $D/n && N=2 || N=1                            ; chmod +x n
          N=$(readlink $D/link | grep -c -v ^n$ || true) && N=$((N + 1)) ; ln -sfn ./n link
          test -e $D/no/../n && N=2 || N=1                      ; mkdir no
          N=$($D/tool 2>&1 | grep -c -e ^# -e ^x)               ; cp /bin/cat interpreter
          N=$(($(cat $D/nothing | wc -l) + 1))                  ; ln -sfn n nothing
          N=$(cat $D/*.txt)                                     ; echo 2 | tee *.txt
          """)
  void anIndirectUseCounts(String use, String edit) throws Exception {
    Sandbox data = new Sandbox(folder.resolve("data"));
    data.write("n", "1\n");
    data.write("tool", "#!" + data.root + "/interpreter\nx\n");
    data.shell(
        "ln -s n link; ln -s /dev/null nothing; chmod +x tool; touch -d yesterday n;"
            + " printf 'int main(void) { return puts(\"x\") < 0; }' | cc -w -x c -o interpreter -;"
            + " echo 1 >\"$(printf 'a \"<\\351>\\n\\\\.txt')\"");
    KeptProject project =
        project(
            "|\n      D="
                + data.root
                + "\n      "
                + use
                + "\n      echo echo sum = $N >app; chmod +x app");
    project.run(1).run(1, REUSED);
    data.shell(edit);
    project.run(2, "afresh");
  }

  @Test
  void aBuildMayTalkToItselfAndWalkThroughItsTemporaryFolder() throws IOException {
    KeptProject project =
        project(
            MAKE
                + " && mkdir -p $TMPDIR/a && stat $TMPDIR/.. $(dirname $TMPDIR) && "
                + Tools.require("perl")
                + " {{ source_dir }}/talk.pl");
    files.write(
        "talk.pl",
        """
        use IO::Socket::INET;
        my $server = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 1);
        IO::Socket::INET->new('127.0.0.1:' . $server->sockport) or die;
        """);
    project.run(111).run(111, REUSED);
  }

  @Test
  void aSourceThatIsLinkedIntoTheFolderCounts() throws Exception {
    KeptProject project =
        project(
            "cd {{ source_dir }} && ln *.c *.h Makefile $OLDPWD && make -C $OLDPWD && rm $OLDPWD/*.[ch]");
    project.run(111).run(111).run(111, REUSED);
    files.replace("part.h", "1", "2");
    project.run(112, "afresh: part.h has changed");
  }

  @Test
  void anEditDuringTheBuildIsBuiltNextTime() throws Exception {
    KeptProject project = project(MAKE + " && flock " + folder.resolve("lock") + " true");
    // The editor holds the lock until the program is linked and the header is edited.
    Process editor =
        new ProcessBuilder(
                "flock",
                folder.resolve("lock").toString(),
                "sh",
                "-c",
                "echo; until [ -e reports/builds/*/build/app ]; do sleep 0.05; done; echo '#define ONES 2' >part.h")
            .directory(files.root.toFile())
            .start();
    try {
      assertThat(editor.getInputStream().read()).isPositive();
      project.run(111, "cannot be reused, since part.h changed while it ran");
    } finally {
      editor.descendants().forEach(ProcessHandle::destroy);
    }
    project.run(112, "afresh");
  }

  @Test
  void aBuildThatChangesWhatItReadsIsNeverReused() throws IOException {
    KeptProject project = project(MAKE + " && sed -i 's/$/+1/' {{ source_dir }}/part.h");
    project.run(111, "it changes part.h, which it also uses").run(112).run(113);
  }

  @Test
  void whatABuildMakesAmongTheSourcesIsAProductToo() throws Exception {
    KeptProject project = project("make -B -C {{ source_dir }}");
    files.replace(
        "scenarios/s/s.scenario.yaml",
        "command: \"{{ builds.app }}",
        "uses: app\ncommand: \"{{ source_dir }}");
    project.run(111).run(111).run(111, REUSED);
    files.shell("cp /bin/true app");
    project.run(111, "afresh: app has changed");
  }

  @Test
  void whatGitTellsTheBuildCounts() throws Exception {
    KeptProject project =
        project(MAKE + " CFLAGS=-DTENS=$(git -C {{ source_dir }} describe --tags)");
    files.replace("part.c", "10", "TENS");
    files.git("init");
    files.commit();
    files.git("tag", "20");
    project.run(121).run(121, REUSED);
    files.git("tag", "--annotate", "--message=Next", "30");
    project.run(131, "afresh: .git/");
  }

  @Test
  void aBuildThatTalksToAServerIsNeverReused() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
      int port = server.getLocalPort();
      project(MAKE + " && true </dev/tcp/127.0.0.1/" + port)
          .run(111)
          .run(
              111,
              "afresh: the last build cannot be reused, since it talks to 127.0.0.1 port " + port);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (sleep 600 &)                                                | it leaves a process running
          printf '#!/bin/sh\\n' >s && chmod +x s && ./s && rm s        | and removes it
          ls /proc/self/root/etc                                       | Ranksum cannot follow
          grep -q 'TracerPid:.0' /proc/self/status                     | it works only without strace
          """)
  void whatCannotBeKnownIsNamedAndNeverReused(String command, String reason) throws IOException {
    project("|\n      " + MAKE + "\n      " + command).run(111, reason).run(111, "afresh");
  }

  @Test
  void withoutAWorkingStraceEachRunBuildsAndSaysWhy() throws IOException {
    KeptProject project = project(MAKE);
    Path refusing = project.script("bin/strace", "echo 'Operation not permitted' >&2; exit 1");
    project.setUp("PATH=" + refusing.getParent() + ":$PATH");
    project.run(111);
    files.replace("part.h", "1", "2");
    project.run(112, "afresh: strace does not work here (Operation not permitted)");
  }

  @Test
  void nothingIsKeptOfAFailedBuild() throws IOException {
    KeptProject project = project(MAKE).run(111);
    files.replace("part.c", "10", "10 10");
    files.ranksum("run").expect(FAILED, "part.c");
    files.ranksum("run").expect(FAILED, "part.c");
    files.replace("part.c", "10 10", "10");
    project.run(111, "afresh: the last build cannot be reused, since it failed");
  }

  @Test
  void whatALaunchWritesIntoTheFolderDoesNotLast() throws IOException {
    KeptProject project = project(MAKE);
    files.replace("scenarios/s/s.scenario.yaml", "/app\"", "/app && mkdir {{ builds.app }}/out\"");
    project.run(111).run(111, REUSED);
    files.replace("scenarios/s/s.scenario.yaml", "/out\"", "/out && echo >{{ builds.app }}/app\"");
    project.run(111).run(111, "afresh: its product app has changed");
  }

  @Test
  void whatTheSetupLeavesInTheShellReachesTheBuildAndCounts() throws IOException {
    KeptProject project = project(MAKE + " CFLAGS=-DTENS=$(both)");
    files.replace("part.c", "10", "TENS");
    Path site = Files.writeString(folder.resolve("site"), "n=(20); tens() { echo ${n[0]}; }");
    project.setUp("set -u; both() { tens | cat; }; source " + site);
    assertThat(project.run(121).log()).doesNotContain("standard error", "without them");
    project.run(121, REUSED);
    Files.writeString(site, "n=(30); tens() { echo ${n[0]}; }");
    project.run(131, "afresh: the setup has changed");
  }

  @Test
  void aVariableOfATerminalOrAJobCountsOnlyIfTheBuildNamesIt() throws IOException {
    KeptProject project = project(MAKE);
    files.write("Makefile", files.read("Makefile") + "CFLAGS = -DTENS=$(CI_TENS)\n");
    files.replace("part.c", "10", "TENS");
    Path site =
        Files.writeString(folder.resolve("site"), "export CI_TENS=20 CI_JOB_ID=1 SSH_TTY=a");
    project.setUp("source " + site);
    project.run(121);
    Files.writeString(site, "export CI_TENS=20 CI_JOB_ID=2");
    project.run(121, REUSED);
    Files.writeString(site, "export CI_TENS=30");
    project.run(131, "afresh: the variable CI_TENS has changed");
    Files.writeString(site, "export CI_TENS=30 FLAVOUR=1");
    project.run(131, "afresh: the variable FLAVOUR has changed");
  }

  @Test
  void aMovedProjectStartsAfreshAndARestoredCopyOfTheFolderDoesNot() throws Exception {
    KeptProject project = project(MAKE).run(111);
    files.shell("mv reports/builds ../copy && cp -a ../copy reports/builds");
    project.run(111, REUSED);
    Sandbox moved = new Sandbox(Files.move(files.root, folder.resolve("moved")));
    moved.ranksum("run").expect(OK);
    assertThat(moved.read("reports/latest/logs/s.log")).contains("afresh: the project's path");
  }
}
