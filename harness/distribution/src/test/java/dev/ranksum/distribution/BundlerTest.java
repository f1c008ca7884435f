package dev.ranksum.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundlerTest {
  @TempDir Path target;

  @Test
  void aFolderThatIsNoJdkFailsTheBuildAndLeavesNoOldBundle() throws Exception {
    Files.createDirectories(target.resolve("ranksum-1.0/ranksum-1.0/lib"));
    Path withoutJava = Files.createFile(target.resolve("ranksum-1.0.tar.gz"));
    Files.createFile(target.resolve("ranksum-1.0-linux-x86_64.tar.gz"));
    Files.createFile(target.resolve("ranksum-1.0-py3-none-manylinux_2_17_x86_64.whl"));

    assertThatThrownBy(() -> new Bundler(target, "1.0").make(target.toString(), ""))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(target + " is no JDK", "-Druntime.jdk");
    assertThat(Bundle.files(target)).containsExactly(withoutJava);
  }

  @Test
  void aLimitThatIsNoVersionIsRefused() {
    assertThatThrownBy(() -> new Bundler(target, "1.0").make("", "RHEL 8"))
        .hasMessageContaining("no version such as 2.28");
  }
}
