package dev.ranksum.model.result;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;

/**
 * A fault of the run that is no verdict.
 *
 * @param subject a case's id, or else the file or the part of the run that it is about
 * @param aboutCase whether the subject is a case, whose own message then tells the fault
 */
public record Problem(ExitCode exitCode, String subject, boolean aboutCase, String message) {
  static final String RULES = "rules";

  public Problem(ExitCode exitCode, String subject, String message) {
    this(exitCode, subject, false, message);
  }

  public static Problem ofCase(ExitCode exitCode, String caseId, String message) {
    return new Problem(exitCode, caseId, true, message);
  }

  public static Problem badInput(String subject, InputException error) {
    return new Problem(ExitCode.BAD_INPUT, subject, error.getMessage());
  }

  /** The case's own message has the cause. */
  public static Problem unjudgedGate(String caseId) {
    return ofCase(
        ExitCode.FAIL_ON, caseId, "a gate could not be judged, so the run does not pass.");
  }

  /**
   * A rule that matches no metric. A band that is idle loosens nothing, and is a warning. A check
   * that is idle keeps the run from passing.
   */
  public static Problem idleRule(boolean isCheck, String message) {
    return new Problem(isCheck ? ExitCode.FAIL_ON : ExitCode.OK, RULES, message);
  }

  public boolean isWarning() {
    return exitCode == ExitCode.OK;
  }
}
