package dev.ranksum.experiment;

/** Hears how experiments get on. */
public interface ExperimentListener {
  /** A few words on a step that can take long. */
  default void working(String caseId, String what) {}

  default void repeating(String caseId, int repetition) {}
}
