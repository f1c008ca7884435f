package dev.ranksum.launch.batch;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A scheduler's commands with prepared answers, for what no real one at hand can be made to say.
 */
public final class Replies implements SchedulerCommands {
  public final List<Call> calls = new ArrayList<>();
  private final Map<String, Answer> answers = new LinkedHashMap<>();

  /** The job of a scenario with these keys, which may take an hour unless they say otherwise. */
  public static JobRequest request(Path folder, String keys) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("ranksum.yaml", "defaults: {time_limit: 1h, command: ./app}");
    project.scenario("app", keys.replace("; ", "\n"));
    return new JobRequest(project.cases().get(0), 1, 0);
  }

  /** Answers each command that starts so. */
  public Replies on(String start, boolean succeeded, String output, String errors) {
    answers.put(start, new Answer(succeeded, output.strip(), errors.strip()));
    return this;
  }

  public Replies on(String start, String output) {
    return on(start, true, output, "");
  }

  public List<String> lines() {
    return calls.stream().map(call -> String.join(" ", call.words())).toList();
  }

  @Override
  public Answer run(Call call) {
    calls.add(call);
    String line = String.join(" ", call.words());
    return answers.entrySet().stream()
        .filter(answer -> line.startsWith(answer.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseThrow(() -> new AssertionError("no answer to " + line));
  }
}
