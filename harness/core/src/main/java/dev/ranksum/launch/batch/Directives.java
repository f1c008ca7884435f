package dev.ranksum.launch.batch;

import dev.ranksum.launch.Scripts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The options at the top of a job script: Ranksum's own, and then the scenario's. */
public final class Directives {
  private final JobRequest request;
  private final String argumentsKey;
  private final List<String> options = new ArrayList<>();

  public Directives(JobRequest request, String argumentsKey) {
    this.request = request;
    this.argumentsKey = argumentsKey;
  }

  public void add(String option) {
    options.add(option);
  }

  /** Some schedulers refuse an option that comes twice, and a site may have its own name for it. */
  public void addUnlessSet(String regex, String option) {
    if (!request.sets(argumentsKey, regex)) {
      add(option);
    }
  }

  /** Adds an option whose value is that of a key, if the key is set. */
  public void addChoice(String key, String beforeValue) {
    request.choice(key).ifPresent(value -> add(beforeValue + value));
  }

  /**
   * Fills in the {@code job.sh.peb} beside a class.
   *
   * @param mark what a directive starts with. The template has that of the first
   */
  public String render(Class<?> owner, String mark, Map<String, Object> more) throws IOException {
    List<String> all = new ArrayList<>(options);
    all.addAll(request.arguments(argumentsKey));
    Map<String, Object> values = new HashMap<>(more);
    values.put("directives", String.join("\n" + mark + " ", all));
    return Scripts.render(owner, "job.sh.peb", values);
  }
}
