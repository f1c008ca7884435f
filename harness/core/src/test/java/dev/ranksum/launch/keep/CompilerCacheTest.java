package dev.ranksum.launch.keep;

import static dev.ranksum.launch.keep.KeptProject.MAKE;
import static dev.ranksum.launch.keep.KeptProject.REUSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ccache spares what is unchanged, and brings no stale object back. */
class CompilerCacheTest {
  @TempDir Path folder;
  private Sandbox files;

  private KeptProject project(String command) throws IOException {
    KeptProject project = new KeptProject(folder.resolve("project"), command, "");
    files = project.files;
    return project;
  }

  @ParameterizedTest
  @ValueSource(strings = {"cc", "'ccache cc'", "mpicc.openmpi"})
  void onlyAnEditedSourceIsCompiledAgain(String compiler) throws IOException {
    Tools.require("mpicc.openmpi");
    KeptProject project = project(MAKE + " CFLAGS=-g CC=" + compiler);
    Path count = folder.resolve("count");
    Path assembler =
        project.script(
            "bin/as", "echo as >>" + count + "; exec " + Tools.require("as") + " \"$@\"");
    project.setUp("PATH=" + assembler.getParent() + ":$PATH");
    project.run(111);
    files.replace("part.c", "10", "20");
    project.run(121).run(121, REUSED);
    assertThat(Files.readAllLines(count)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "{{ source_dir }}/system"})
  void aSystemHeaderCountsAsAnyOther(String place) throws Exception {
    KeptProject project =
        project(
            "cp {{ source_dir }}/system/* . && "
                + MAKE
                + " CFLAGS='-isystem "
                + place
                + "' && ccache --print-stats");
    files.shell("mkdir system && mv part.h system");
    project.run(111);
    files.replace("main.c", "100", "200");
    project.run(211, "preprocessed_cache_hit\t1");
    files.replace("system/part.h", "1", "2");
    project.run(212);
  }

  @Test
  void anAssemblerCountsAlsoAfterABuildThatNeverStartedIt() throws Exception {
    KeptProject project = project(MAKE);
    String real = "exec " + Tools.require("as") + " \"$@\" --defsym ONES=";
    project.setUp("PATH=" + project.script("bin/as", real + 1).getParent() + ":$PATH");
    returnOnesFromAssembler(".long ONES");
    project.run(111);
    files.shell("echo >>Makefile");
    project.run(111, "afresh");
    project.script("bin/as", real + 2);
    project.run(112, "bin/as has changed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "make -C {{ source_dir }} -s && cp {{ source_dir }}/app . && rm {{ source_dir }}/*.o",
        "cp {{ source_dir }}/*.? {{ source_dir }}/Makefile . && make"
      })
  void aFileThatOnlyTheAssemblerReadsCounts(String command) throws IOException {
    KeptProject project = project(command);
    returnOnesFromAssembler(".include \\\"ones.s\\\"");
    files.write("ones.s", ".long 1\n");
    project.run(111);
    files.write("ones.s", ".long 2\n");
    project.run(112);
  }

  private void returnOnesFromAssembler(String line) throws IOException {
    files.write(
        "part.c",
        "__asm__(\".pushsection .data\\nones: %s\\n.popsection\");\n".formatted(line)
            + "extern int ones;\nint part(void) { return 10 + ones; }\n");
  }

  @Test
  void whatAWrapperOfTheCompilerReadsCounts() throws IOException {
    KeptProject project = project(MAKE);
    files.write("part.c", "int part(void) { return (char) 200 > 0 ? 11 : 22; }\n");
    Path flags = Files.writeString(folder.resolve("flags"), "-funsigned-char");
    Path site = Files.writeString(folder.resolve("site"), "");
    Path wrapper =
        project.script(
            "bin/cc", "exec " + Tools.require("cc") + " $(cat " + flags + ") $MORE_FLAGS \"$@\"");
    project.setUp("source " + site + "; PATH=" + wrapper.getParent() + ":$PATH");
    project.run(111);
    Files.writeString(flags, "-fsigned-char");
    project.run(122);
    Files.writeString(site, "export MORE_FLAGS=-funsigned-char");
    project.run(111);
  }

  @Test
  void theUsersOwnSettingsCannotHideANewHeader() throws Exception {
    KeptProject project =
        project(MAKE + " CC='ccache cc' CFLAGS='-I{{ source_dir }}/a -I{{ source_dir }}/b'");
    project.setUp("export CCACHE_DIRECT=1 CCACHE_DEPEND=1 CCACHE_DIR=" + folder.resolve("own"));
    files.shell("mkdir a b && mv part.h b && touch -d yesterday b/part.h");
    project.run(111);
    files.write("a/part.h", "#define ONES 2\n");
    project.run(112);
  }
}
