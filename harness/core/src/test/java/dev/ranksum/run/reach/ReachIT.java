package dev.ranksum.run.reach;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.model.ExitCode;
import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A line that ends in a comment such as {@code is:ran} is new, and must get that word. */
class ReachIT {
  private static final Pattern MARK = Pattern.compile("is:(\\w+)$");
  private static final String WORK =
      """
      repetitions: 1
      collect: [{format: work, cache: false}]
      tolerances: [{measure: instructions, band: 1000%}]
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder);
    project.git("init");
    project.write(".gitignore", "reports\n__pycache__\n");
  }

  /** Commits the files without their marked lines, and leaves these as an edit. */
  private void change(String... namesAndTexts) throws Exception {
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      project.write(namesAndTexts[i], namesAndTexts[i + 1].replaceAll(".*is:\\w+\n", ""));
    }
    project.commit();
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      project.write(namesAndTexts[i], namesAndTexts[i + 1]);
    }
  }

  private void assertTheMarksHold(int files) throws Exception {
    JsonNode all = project.results().at("/review/changed_lines/files");
    assertThat(all).hasSize(files);
    for (JsonNode file : all) {
      List<String> lines = project.read(file.get("file").asText()).lines().toList();
      for (int line = 1; line <= lines.size(); line++) {
        Matcher mark = MARK.matcher(lines.get(line - 1));
        if (mark.find()) {
          assertThat(file.get(mark.group(1)))
              .as("%s in %s", lines.get(line - 1), file)
              .extracting(JsonNode::asInt)
              .contains(line);
        }
      }
    }
  }

  @Test
  void eachCompiledLineGetsItsWordAndShardsAreJoined() throws Exception {
    Tools.require("valgrind");
    Tools.require("gfortran");
    project.scenario(
        "app",
        WORK
            + """
            matrix: {mode: [a, b]}
            build: |
              mkdir copy
              cp {{ source_dir }}/src/main.cc {{ source_dir }}/src/grid.h copy
              c++ -O2 -g -c copy/main.cc
              (cd {{ source_dir }}/one && cc -O2 -gdwarf-4 -c util.c -o "$OLDPWD/util.o")
              cc -O2 -c {{ source_dir }}/src/bare.c
              gfortran -O2 -g -c {{ source_dir }}/src/relax.f90
              cc -o app *.o
            command: ./app {{ mode }}
            """);
    change(
        "src/grid.h",
        """
        inline void tell(const char *text) {
          puts(text); // is:ran
        }
        """,
        "src/main.cc",
        """
        #include <stdio.h>
        #include "grid.h"
        extern "C" { void util(), bare(), relax_(int *); }
        int declared(int); // is:no_code
        template <class T> void unused(T n) {
          printf("%d", n); // is:absent
        }
        int main(int count, char **words) {
          // is:no_code
          int spare; // is:no_code
          tell("all"); // is:ran
          if (words[1][0] == 'b') {
            printf("b %d", count); // is:ran
          }
          if (count > 5) {
            tell("never"); // is:not_run
            fflush(stdout); // is:not_run
          }
          if (sizeof(int) == 1) {
            puts("removed"); // is:no_code
          }
        #ifdef GPU
          puts("gpu"); // is:absent
        #endif
          util(), bare(), relax_(&count);
        }
        """,
        "one/util.c",
        "int sum;\nvoid util(void) {\n  sum += 1; // is:ran\n}\n",
        "two/util.c",
        "int sum;\nvoid util(void) {\n  sum += 1; // is:absent\n}\n",
        "src/bare.c",
        "int seen;\nvoid bare(void) {\n  seen += 1; // is:unknown\n}\n",
        "src/relax.f90",
        """
        subroutine relax(n)
          integer :: n
          real :: spare ! is:no_code
          n = 3 * n ! is:ran
          if (n > 50) then
            call bare_c(n) ! is:not_run
          end if
        contains
          subroutine bare_c(m)
            integer, volatile :: m
            m = 1
          end subroutine
        end subroutine
        """);
    project.write("src/untracked.c", "void later(void) {\n  act(); // is:absent\n}\n");
    project.write("notes.txt", "Read me.\n");

    project
        .ranksum("run", "--against", "HEAD", "--shard", "1/2", "--output", "reports/one")
        .expect(
            ExitCode.OK, "The cases ran 4 of the 14 changed lines", "Only 1 of the 2 cases ran.");
    project
        .ranksum("run", "--against", "HEAD", "--shard", "2/2", "--output", "reports/two")
        .expect(ExitCode.OK, "not run      src/main.cc:16-17", "not built    two/util.c:3");
    project.ranksum("report", "reports/one", "reports/two");

    assertTheMarksHold(7);
    assertThat(project.read("reports/latest/summary.md"))
        .contains(
            "**The cases ran 5 of the 14 changed lines of code. For 1, it is unknown.**",
            "- **unknown** src/bare.c:3",
            "built with -g",
            "not followed: notes.txt")
        .doesNotContain("Only 1 of");
    assertThat(project.read("reports/latest/index.html")).contains("fflush(stdout);");
  }

  @Test
  void continuationsCasesAndMergedFunctionsGetTheirWords() throws Exception {
    Tools.require("valgrind");
    Tools.require("gfortran");
    project.scenario(
        "app",
        WORK
            + """
            build: gfortran -O2 -g {{ source_dir }}/main.c {{ source_dir }}/pick.f90
            command: ./a.out
            """);
    change(
        "main.c",
        """
        #include <stdio.h>
        void pick_(int *);
        __attribute__((noinline)) static int left(int n) {
          n = n * n / 7; // is:unknown
          return n + 3;
        }
        __attribute__((noinline)) static int right(int n) {
          n = n * n / 7; // is:unknown
          return n + 3;
        }
        int main(int count, char **words) {
          printf("%d %g", count > 5 ? left(count) : right(count),
                 0.5, // is:ran
                 1.5);
          if (count > 6)
            printf("%d %g", count,
                   0.5, // is:not_run
                   1.5);
          pick_(&count);
        }
        """,
        "pick.f90",
        """
        subroutine pick(mode)
          if (mode == 1) print *, 'first'
          select case (mode)
          case (1)
            print *, 'taken' ! is:ran
          case (2)
            print *, 'other' ! is:not_run
          end select
          if (mode == 3) then
            mode = mode * mode &
              + 5 & ! is:not_run
              + 1
            print *, mode
          end if
        end subroutine
        """);

    project.ranksum("run", "--against", "HEAD").expect(ExitCode.OK, "merged identical functions");

    assertTheMarksHold(2);
  }

  @Test
  void theLinesOfPythonAreTraced() throws Exception {
    Tools.require("valgrind");
    Python.require("sys");
    project.scenario("app", WORK + "command: /usr/bin/python3 -S {{ source_dir }}/main.py\n");
    change(
        "main.py",
        "import solver\nsolver.relax(2)\nsolver.relax(3)  # is:ran\n",
        "solver.py",
        """
        LIMIT = 5  # is:ran
        def relax(n):
            'It relaxes.'  # is:no_code
            print(n,  # is:ran
                  'steps')  # is:ran
            if n > 5:
                print('large')
                print('never')  # is:not_run
        """,
        "plot.py",
        "import sys\nsys.exit(0)  # is:absent\n");
    project.ranksum("run", "--against", "HEAD").expect(ExitCode.OK, "not loaded   plot.py:2");
    assertTheMarksHold(3);
  }

  @Test
  void withoutACountItIsUnknownAndARenameOrADeletionHasNoLineToRun() throws Exception {
    project.printing("app", "exact", "n = 1\n");
    String steps = "void f(void) {\n  one();\n  two();\n  three();\n  four();\n}\n";
    change("old.c", steps);

    project.shell("mv old.c 'new one.c'");
    project.replace("new one.c", "  one();", "\tone(); /* first */");
    project
        .ranksum("run", "--against", "HEAD")
        .expect(ExitCode.OK, "The change has no line to run.");

    project.replace("new one.c", "  two();\n", "");
    project
        .ranksum("run", "--against", "HEAD")
        .expect(ExitCode.OK, "The change only removes 1 line of code");

    project.replace("new one.c", "four", "five");
    Sandbox.Result result =
        project
            .ranksum("run", "--against", "HEAD")
            .expect(
                ExitCode.OK,
                "It is unknown whether the cases ran the 1 changed line of code.",
                "that needs \"format: work\"",
                "also removes 1 line");
    assertThat(result.output()).doesNotContain("ran 0", "not run");
  }
}
