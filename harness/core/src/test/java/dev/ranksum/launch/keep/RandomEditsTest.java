package dev.ranksum.launch.keep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One command is built twice in each run, kept and fresh, while the project is edited at random.
 * The makefile declares no dependency on a header, a generator or a flag.
 */
class RandomEditsTest {
  private static final long SEED = Long.getLong("edits.seed", 2718);
  private static final int ROUNDS = Integer.getInteger("edits.rounds", 1);

  /** Shell commands. {@code put FILE TEXT} keeps the file's time, and N is a random digit. */
  private static final List<String> EDITS =
      List.of(
          "sed -i \"s/return ./return $N/\" src/one.c",
          "put src/one.c \"$(sed \"s/return ./return $N/\" src/one.c)\"",
          "put include/late/near.h \"#define NEAR $N\"",
          "put ../outside/real/deep/far.h \"#define FAR $N\"",
          "toggle include/early/near.h \"#define NEAR 1$N\"",
          "toggle src/near.h \"#define NEAR 2$N\"",
          "toggle include/late/optional.h \"#define OPTIONAL $N\"",
          "toggle src/extra.c \"extern int more; __attribute__((constructor)) static void f(void) { more += $N; }\"",
          "if [ -e src/two.c ]; then mv src/two.c src/two.off; else mv src/two.off src/two.c; fi",
          "mv include/early include/x && mv include/late include/early && mv include/x include/late",
          "mkdir -p ../outside/v$N/deep && echo \"#define FAR 3$N\" >../outside/v$N/deep/far.h && ln -sfn v$N ../outside/real",
          "put generate.sh \"echo '#define MADE' \\$((\\$(cat \\$1) + $N))\"",
          "put table.txt $N",
          "put ../outside/site \"export LEVEL=$N\"",
          "sed -i \"s/-DFLAG=./-DFLAG=$N/\" Makefile",
          "sed -i \"s/OPTION=./OPTION=$N/\" ranksum.yaml",
          "git checkout -q $(git rev-list HEAD | sed -n \"$N{p;q};\\$p\") -- src include Makefile table.txt",
          "for f in reports/builds/*/build/app; do [ ! -e $f ] || put $f 'echo sum = 0'; done",
          "rm -f reports/builds/*/build/app",
          "for f in reports/builds/*/proof.json; do truncate -s ${N}00 $f; done",
          "touch src/*.c",
          "echo $N >>README.md",
          "echo \"# $N\" >>scenarios/kept/kept.scenario.yaml");

  private static final String HELPERS =
      """
      put() { touch -r "$1" ../time 2>/dev/null || touch ../time; printf '%s\\n' "$2" >"$1"; touch -r ../time "$1"; }
      toggle() { if [ -e "$1" ]; then rm "$1"; else printf '%s\\n' "$2" >"$1"; fi; }
      mkdir -p include/early include/late
      """;

  @TempDir Path folder;

  @Test
  void theKeptBuildsVerdictIsAlwaysThatOfAFreshOne() throws Exception {
    Sandbox project = project();
    project.runAndApprove();
    Random random = new Random(SEED);
    List<String> edits = new ArrayList<>();
    Collections.nCopies(ROUNDS, EDITS).forEach(edits::addAll);
    Collections.shuffle(edits, random);
    List<String> story = new ArrayList<>();
    List<String> verdicts = new ArrayList<>();
    int reused = 0;
    for (String edit : edits) {
      story.add("N=" + (1 + random.nextInt(9)) + "; " + edit);
      project.shell(HELPERS + story.get(story.size() - 1));
      project.ranksum("run");
      String told = "seed " + SEED + ":\n" + String.join("\n", story);
      assertThat(project.verdict("kept")).as(told).isEqualTo(project.verdict("fresh"));
      assertThat(sums(project, "kept")).as(told).isEqualTo(sums(project, "fresh"));
      verdicts.add(project.verdict("kept"));
      reused += project.read("reports/latest/logs/kept.log").contains(KeptProject.REUSED) ? 1 : 0;
      if (random.nextBoolean()) {
        project.ranksum("approve");
        project.git("add", "--all");
        project.git("commit", "--no-gpg-sign", "--allow-empty", "--message=Edit");
      }
    }
    assertThat(verdicts).contains("passed", "regressed");
    assertThat(reused).as("builds that were reused").isPositive();
  }

  private static List<String> sums(Sandbox project, String name) throws Exception {
    return project
        .read("reports/latest/logs/" + name + ".log")
        .lines()
        .filter(line -> line.startsWith("sum = "))
        .toList();
  }

  private Sandbox project() throws Exception {
    List.of("cc", "make", "strace", "ccache").forEach(Tools::require);
    Sandbox outside = new Sandbox(folder.resolve("outside"));
    outside.write("v0/deep/far.h", "#define FAR 0\n");
    outside.write("site", "export LEVEL=0\n");
    outside.shell("ln -s v0 real");
    Sandbox project = new Sandbox(folder.resolve("project"));
    project.write(
        "src/main.c",
        """
        #include "near.h"
        #include "deep/far.h"
        #include "made.h"
        #if __has_include("optional.h")
        #include "optional.h"
        #else
        #define OPTIONAL 0
        #endif
        int printf(const char *, ...), one(void), more;
        int main(void) {
          int parts[] = {one(), more, NEAR, FAR, MADE, OPTIONAL, FLAG, OPTION, LEVEL}, sum = 0;
          for (int i = 0; i < 9; i++) sum = (sum * 41 + parts[i]) % 1000003;
          printf("sum = %d\\n", sum);
        }
        """);
    project.write("src/one.c", "int one(void) { return 0; }\n");
    project.write(
        "src/two.c",
        "extern int more;\n__attribute__((constructor)) static void f(void) { more += 10; }\n");
    project.write("include/early/near.h", "#define NEAR 40\n");
    project.write("include/late/near.h", "#define NEAR 0\n");
    project.write("generate.sh", "echo '#define MADE' $(($(cat $1) + 0))\n");
    project.write("table.txt", "0\n");
    project.write("README.md", "Words\n");
    project.write(".gitignore", "reports/\n");
    project.write(
        "Makefile",
        """
        VPATH = $(TOP)/src
        CFLAGS = -I. -I$(TOP)/include/early -I$(TOP)/include/late -I$(TOP)/../outside/real
        CFLAGS += -DFLAG=0 -DOPTION=$(OPTION) -DLEVEL=$(LEVEL)
        app: made.h $(notdir $(patsubst %.c,%.o,$(wildcard $(VPATH)/*.c)))
        \t$(CC) -o $@ $(filter %.o,$^)
        made.h:
        \tsh $(TOP)/generate.sh $(TOP)/table.txt >$@
        """);
    project.write(
        "ranksum.yaml",
        """
        defaults: {setup: source SITE}
        builds:
          kept: {build: BUILD, keep: true}
          fresh: {build: BUILD}
        """
            .replace("SITE", outside.root + "/site")
            .replace("BUILD", "'make -f {{ source_dir }}/Makefile TOP={{ source_dir }} OPTION=0'"));
    for (String name : List.of("kept", "fresh")) {
      project.scenario(
          name,
          """
          command: "{{ builds.NAME }}/app"
          repetitions: 1
          collect: [{format: regex, pattern: '(?<measure>sum) = (?<value>\\d+)', kind: exact}]
          """
              .replace("NAME", name));
    }
    project.git("init");
    project.commit();
    return project;
  }
}
