package dev.ranksum.stored;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.baseline.Approval;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The field {@code approved} of a baseline, which results repeat. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ApprovalJson(
    @Nullable String reason,
    @Nullable String commit,
    String date,
    String run,
    Map<String, String> tools) {
  public ApprovalJson {
    Json.required(date, "date");
    Json.required(run, "run");
    Json.required(tools, "tools");
  }

  public static ApprovalJson of(Approval of) {
    return new ApprovalJson(of.reason(), of.commit(), of.date(), of.run(), of.tools());
  }

  public Approval toModel() {
    return new Approval(reason, commit, date, run, tools);
  }
}
