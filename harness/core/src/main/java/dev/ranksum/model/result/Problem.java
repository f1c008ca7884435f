package dev.ranksum.model.result;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;

/**
 * A fault of the run that is not one case's verdict.
 *
 * @param subject the file or the part of the run that it is about
 */
public record Problem(ExitCode exitCode, String subject, String message) {
  public static Problem badInput(String subject, InputException error) {
    return new Problem(ExitCode.BAD_INPUT, subject, error.getMessage());
  }
}
