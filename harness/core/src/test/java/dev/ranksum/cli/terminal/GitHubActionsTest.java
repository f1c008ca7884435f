package dev.ranksum.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GitHubActionsTest {
  @Test
  void quotedOutputPassesForNeitherFormOfCommand() {
    assertThat(GitHubActions.inert("failed: ###[error]x\n  ::add-mask::y\nstd::sort"))
        .isEqualTo("failed: ### [error]x\n  : :add-mask::y\nstd::sort");
  }
}
