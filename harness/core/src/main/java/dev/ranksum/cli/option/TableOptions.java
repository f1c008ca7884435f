package dev.ranksum.cli.option;

import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.run.plan.DeclaredOption.Arity;
import dev.ranksum.run.plan.DeclaredOption.Group;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.OptionValues;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A mixin that gives a command some groups of the {@link OptionTable}. */
@Command
public abstract class TableOptions {
  public static final String PATHS = "Scenario files or folders. Default: scenarios/.";

  private final List<Group> groups;
  private final Map<String, OptionSpec> byFlag = new HashMap<>();

  private TableOptions(Group... groups) {
    this.groups = List.of(groups);
  }

  /** Every option of {@code run}. */
  public static final class All extends TableOptions {
    All() {
      super(Group.values());
    }
  }

  /** The options that choose cases, and where they run. */
  public static final class Selection extends TableOptions {
    Selection() {
      super(Group.SELECTION);
    }
  }

  /** Those, and the options that split the cases over machines. */
  public static final class Listing extends TableOptions {
    Listing() {
      super(Group.SELECTION, Group.SHARING);
    }
  }

  /** The options that say what turns a command red, and where its reports go. */
  public static final class Judging extends TableOptions {
    Judging() {
      super(Group.JUDGING);
    }
  }

  @Spec
  void addTo(CommandSpec mixin) {
    for (DeclaredOption<?> option : OptionTable.all()) {
      if (groups.contains(option.group())) {
        OptionSpec spec = specOf(option);
        byFlag.put(option.flag(), spec);
        mixin.addOption(spec);
      }
    }
  }

  public OptionValues values() {
    return new OptionValues(this::texts, DeclaredOption::flag);
  }

  private List<String> texts(DeclaredOption<?> option) {
    OptionSpec spec = byFlag.get(option.flag());
    Object value = spec == null ? null : spec.getValue();
    if (value instanceof List<?> values) {
      return values.stream().map(String::valueOf).toList();
    }
    return value == null ? List.of() : List.of(value.toString());
  }

  private static OptionSpec specOf(DeclaredOption<?> option) {
    Iterable<String> choices = option.type().choices();
    OptionSpec.Builder spec =
        OptionSpec.builder(option.flag())
            .completionCandidates(choices)
            .description(
                option.meaning().replace("%", "%%")
                    + (choices == null ? "" : " ${COMPLETION-CANDIDATES}."));
    if (option.arity() == Arity.SWITCH) {
      return spec.type(boolean.class).build();
    }
    // A shell completes file names for a Path. All other reading is left to the option's type.
    Class<?> type = option.type().isPath() ? Path.class : String.class;
    return spec.paramLabel(option.label())
        .type(option.arity().isMany() ? List.class : type)
        .auxiliaryTypes(type)
        .splitRegex(option.arity() == Arity.LIST ? "," : "")
        .build();
  }
}
