package dev.ranksum.instrument.chain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.InstrumentScripts;
import dev.ranksum.instrument.WholeCommand;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The wrappers of each kind of launch that a case has. Each chain of them is one script. The script
 * holds all settings and the case's folder, since a rank may start with another environment and in
 * another folder.
 */
public final class Chains {
  private static final String VARIABLE = "RANKSUM_WRAP";
  public static final Duration BUILD_TIMEOUT = Duration.ofMinutes(10);

  /** Stands for a chain without wrappers. */
  private static final String EMPTY = "env";

  private final List<Instrument> known;
  private final Folders folders;
  private final List<Link> repeated = new ArrayList<>();

  /** The script of each build by its name. It is read only if the case is built. */
  private final Map<String, Supplier<String>> builds = new LinkedHashMap<>();

  /** The first is that of the repetitions. Each other has one link. */
  private final List<Chain> chains = new ArrayList<>(List.of(new Chain("repetition", repeated)));

  /** With whether a timing of the case may be gated. */
  public Chains(List<Instrument> known, Case wanted, Folders folders, boolean isTimed) {
    this.known = known;
    this.folders = folders;
    for (Instrument instrument : known) {
      wanted.collect().stream()
          .filter(collect -> collect.format().equals(instrument.name()))
          .findFirst()
          .ifPresent(collect -> add(instrument, wanted, collect.settings(), isTimed));
    }
  }

  private void add(Instrument instrument, Case wanted, Settings settings, boolean isTimed) {
    List<String> arguments = instrument.buildArguments(wanted, settings);
    String build = instrument.name() + "-" + Digest.of(Shell.join(arguments)).substring(0, 6);
    builds.put(build, () -> InstrumentScripts.build(instrument, arguments));
    for (Wrapper wrapper : instrument.wrappers(settings, folders)) {
      Link link =
          new Link(instrument, settings, wrapper.inCase(isTimed), folders.ofSharedBuild(build));
      if (link.is(Wrapper.Use.EVERY_REPETITION)) {
        repeated.add(link);
      } else {
        String name = instrument.name() + "-" + wrapper.script().replace('/', '-');
        chains.add(new Chain(name, List.of(link)));
      }
    }
  }

  /** Whether the case collects no instrument. */
  public boolean isEmpty() {
    return builds.isEmpty();
  }

  /** One for each instrument. Its name begins with the instrument's, and a hyphen. */
  public List<Case.SharedBuild> builds() {
    return builds.keySet().stream().map(this::buildOf).toList();
  }

  private Case.SharedBuild buildOf(String name) {
    LateText script = new LateText.Fixed(requireNonNull(builds.get(name)).get());
    return new Case.SharedBuild(name, script, List.of(), BUILD_TIMEOUT, false);
  }

  public Chain repetition() {
    return chains.get(0);
  }

  /** Those of the launches that one wrapper has to itself. */
  public List<Chain> untimed() {
    return chains.subList(1, chains.size());
  }

  /**
   * The shared build that holds the scripts. The case's folder cannot: {@code env} would take a "="
   * in its name for a setting.
   */
  public String buildName() {
    return "wrap-"
        + Digest.of(chains.stream().map(one -> one.name + one.start()).collect(joining()))
            .substring(0, 12);
  }

  /** Shell text that writes the scripts into the working directory. */
  public String build() {
    String head = Resource.text(Chains.class, "wrap.sh");
    return chains.stream()
        .flatMap(one -> Stream.concat(Stream.of(one), one.beforeCommands().stream()))
        .map(
            one ->
                "printf %%s %s >%2$s && chmod +x %2$s"
                    .formatted(Shell.quote(head + one.start()), one.name))
        .collect(joining(" && "));
  }

  /** The wrappers of one launch, the outermost first. */
  public final class Chain {
    private final String name;
    private final List<Link> links;

    /** The chain that a launcher within a command is to name, if that is a longer one. */
    private final Optional<Chain> ofRanks;

    private Chain(String name, List<Link> links) {
      this(name, links, Optional.empty());
    }

    private Chain(String name, List<Link> links, Optional<Chain> ofRanks) {
      this.name = name;
      this.links = links;
      this.ofRanks = ofRanks;
    }

    public List<Link> links() {
      return links;
    }

    /** Its script, if it has any wrappers. */
    public Optional<String> path() {
      return links.isEmpty()
          ? Optional.empty()
          : Optional.of(folders.ofSharedBuild(buildName()) + "/" + name);
    }

    /** The names under which a scenario's command finds it, and what its instruments set. */
    public Map<String, String> variables() {
      String path = path().orElse(EMPTY);
      Map<String, String> variables = new TreeMap<>(Map.of(VARIABLE, path));
      for (Instrument one : known) {
        boolean linked = links.stream().anyMatch(link -> link.format().equals(one.name()));
        one.alias()
            .ifPresent(
                it -> variables.put(it.variable(), linked || it.inEveryLaunch() ? path : EMPTY));
      }
      links.forEach(link -> variables.putAll(link.instrument().environment(link.settings())));
      return variables;
    }

    /** The variables that give way to the scenario's. */
    public Map<String, String> defaults() {
      Map<String, String> defaults = new TreeMap<>();
      links.forEach(link -> defaults.putAll(link.instrument().defaults()));
      return defaults;
    }

    /**
     * A scenario's own command, as these wrappers launch it.
     *
     * @param nested prepares a command for a shell that an instrument starts
     */
    public String around(String command, UnaryOperator<String> nested) {
      String whole = command;
      for (int i = links.size() - 1; i >= 0; i--) {
        Instrument one = links.get(i).instrument();
        String built = links.get(i).built();
        if (!one.around(whole, built, folders).equals(whole)) {
          whole = one.around(nested.apply(whole), built, folders);
        }
      }
      String followed = whole;
      return beforeCommands()
          .map(
              outer ->
                  WholeCommand.behind(
                      outer.path().orElseThrow(),
                      nested.apply(followed),
                      outer.links.get(0).built()))
          .orElse(whole);
    }

    /** Those of its wrappers that stand before the whole of a command, if there are any. */
    private Optional<Chain> beforeCommands() {
      List<Link> following =
          links.stream().filter(link -> link.instrument().followsCommands()).toList();
      return following.isEmpty()
          ? Optional.empty()
          : Optional.of(new Chain(name + "-command", following, Optional.of(this)));
    }

    /** The end of its script. */
    private String start() {
      Map<String, String> settings =
          new TreeMap<>(
              Map.of("RANKSUM_FOLDER", folders.work(), "RANKSUM_SOURCE", folders.source()));
      links.forEach(link -> settings.putAll(link.wrapper().variables()));
      ofRanks.flatMap(Chain::path).ifPresent(path -> settings.put(VARIABLE, path));
      return "export "
          + Shell.join(
              settings.entrySet().stream().map(one -> one.getKey() + "=" + one.getValue()).toList())
          + "\nexec "
          + Shell.join(
              links.stream().map(link -> link.built() + "/" + link.wrapper().script()).toList())
          + " \"$@\"\n";
    }
  }
}
