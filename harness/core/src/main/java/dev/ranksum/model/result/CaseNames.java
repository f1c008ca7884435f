package dev.ranksum.model.result;

import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Glob;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How the words of a command name the cases of a run that has ended. */
public final class CaseNames {

  private final List<String> ids;
  private final Map<String, List<String>> byLiteral;

  public CaseNames(RunResult run) {
    ids = run.cases().stream().map(CaseResult::id).toList();
    byLiteral = ids.stream().collect(groupingBy(Glob::literal));
  }

  /** A case's id names that case alone, also where a test of a suite has the same name. */
  public List<String> namedBy(Glob glob) {
    List<String> exact = byLiteral.get(glob.text());
    return exact != null ? exact : matchedBy(glob);
  }

  public List<String> matchedBy(Glob glob) {
    return ids.stream().filter(id -> CaseId.isSelected(id, List.of(glob))).toList();
  }

  /** The cases that are named, or all if none is, less all that an exception matches. */
  public Set<String> select(List<Glob> named, List<Glob> except) {
    Set<String> selected = new HashSet<>(named.isEmpty() ? ids : List.of());
    named.forEach(glob -> selected.addAll(namedBy(glob)));
    except.forEach(glob -> matchedBy(glob).forEach(selected::remove));
    return selected;
  }
}
