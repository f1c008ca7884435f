package dev.ranksum.setup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FirstCountersTest {
  @Test
  void ioIsOnlyWrittenWhereItWorks() {
    assertThat(new FirstCounters("amd64").formats()).containsExactly("memory", "io");
    assertThat(new FirstCounters("amd64").collectors()).contains("format: memory", "format: io");
    FirstCounters arm = new FirstCounters("aarch64");
    assertThat(arm.formats()).containsExactly("memory");
    assertThat(arm.collectors()).contains("format: memory").doesNotContain("format: io");
    assertThat(arm.advice(false)).endsWith("I/O is only counted on x86-64.");
  }
}
