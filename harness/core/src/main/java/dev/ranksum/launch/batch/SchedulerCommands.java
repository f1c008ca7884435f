package dev.ranksum.launch.batch;

import static java.util.stream.Collectors.joining;

import dev.ranksum.files.TempFolder;
import dev.ranksum.files.Text;
import dev.ranksum.launch.Cancellation;
import dev.ranksum.launch.batch.Scheduler.Submission;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a scheduler's commands. */
public interface SchedulerCommands {
  Duration TIMEOUT = Duration.ofSeconds(60);

  /**
   * One command.
   *
   * @param hidden matches the variables that would override the command's options
   */
  record Call(List<String> words, Path folder, Path input, String hidden) {
    public static Call of(String... words) {
      return new Call(List.of(words), Path.of("/"), Path.of("/dev/null"), "");
    }

    public Call with(List<String> more) {
      return new Call(Stream.concat(words.stream(), more.stream()).toList(), folder, input, hidden);
    }

    public Call in(Path other) {
      return new Call(words, other, input, hidden);
    }

    public Call reading(Path file) {
      return new Call(words, folder, file, hidden);
    }

    public Call hiding(String variables) {
      return new Call(words, folder, input, variables);
    }
  }

  /** What a command printed. */
  record Answer(boolean succeeded, String output, String errors) {
    /**
     * Reads the answer to a submission. A site may print a banner before the id.
     *
     * @param id finds the job's id, as its first group
     * @param away finds that the controller does not answer
     * @param full finds that the user has too many jobs
     */
    public Submission asSubmission(Pattern id, Pattern away, Pattern full) {
      if (succeeded) {
        return new Submission.Accepted(
            id.matcher(output)
                .results()
                .map(found -> found.group(1))
                .reduce("", (banner, last) -> last));
      }
      String all =
          (errors.isEmpty() ? output : errors)
              .replaceAll("(?m)^[\\w-]+: (?i:error: )?", "")
              .lines()
              .map(line -> Words.clause(line.strip()))
              .filter(line -> !line.isEmpty())
              .collect(joining("; "));
      String complaint = Words.shortened(all, 400);
      boolean isFull = full.matcher(errors).find();
      return isFull || all.endsWith("timed out") || away.matcher(errors).find()
          ? new Submission.Deferred(complaint, isFull)
          : new Submission.Refused(complaint);
    }
  }

  Answer run(Call call) throws IOException;

  /**
   * The commands on this machine.
   *
   * @param names all that the scheduler needs, for the message that one is not installed
   */
  record Installed(String title, String names) implements SchedulerCommands {
    @Override
    public Answer run(Call call) throws IOException {
      try (TempFolder folder = new TempFolder()) {
        Path output = folder.path().resolve("out");
        Path errors = folder.path().resolve("err");
        ProcessBuilder builder =
            new ProcessBuilder(call.words())
                .directory(call.folder().toFile())
                .redirectInput(call.input().toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        builder.environment().keySet().removeIf(name -> name.matches(call.hidden()));
        Process process = start(builder);
        boolean ended = process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        process.destroyForcibly();
        return new Answer(
            ended && process.exitValue() == 0,
            Text.read(output).strip(),
            (Text.read(errors) + (ended ? "" : "\n" + call.words().get(0) + " timed out")).strip());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Cancellation.failure();
      }
    }

    private Process start(ProcessBuilder builder) {
      try {
        return builder.start();
      } catch (IOException e) {
        throw new CaseFailure(
            title
                + "'s commands ("
                + names
                + ") are not on the PATH. Run this on the cluster's login node, or pass --runtime local.",
            e);
      }
    }
  }
}
