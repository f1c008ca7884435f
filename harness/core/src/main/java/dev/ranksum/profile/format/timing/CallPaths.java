package dev.ranksum.profile.format.timing;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The call paths of a profile. Each is a region, named by its functions with slashes between. */
public final class CallPaths {
  public static final int DEEPEST = 1000;

  /** A path repeats the names of its callers, so a small file could ask for any amount of text. */
  private static final int MOST_CHARACTERS = 32 << 20;

  /** A narrower frame could not be seen. */
  private static final double LEAST_SHARE = 0.002;

  private static final int DEEPEST_FRAME = 40;
  private static final int MOST_FRAMES = 1000;

  private final Node root = new Node("", "", -1);
  private final Map<String, Node> byRegion = new HashMap<>();
  private long characters;

  /** One path. */
  public static final class Node {
    private final String name;
    private final String region;
    private final int depth;
    private final Map<String, Node> children = new LinkedHashMap<>();
    private double own;
    private double inclusive;

    private Node(String name, String region, int depth) {
      this.name = name;
      this.region = region;
      this.depth = depth;
    }

    public String name() {
      return name;
    }

    public String region() {
      return region;
    }

    public boolean has(String child) {
      return children.containsKey(child);
    }

    public Collection<Node> children() {
      return children.values();
    }

    /** Widens its frame by seconds of its own. */
    public void addOwn(double seconds) {
      own += seconds;
    }

    /** Widens its frame by seconds that include its children's. */
    public void addInclusive(double seconds) {
      inclusive += seconds;
    }

    private double settle() {
      double beneath = 0;
      for (Node child : children()) {
        beneath += child.settle();
      }
      if (inclusive == 0) {
        inclusive = own + beneath;
      }
      return inclusive;
    }
  }

  /** What stands above the outermost functions. It is no region. */
  public Node root() {
    return root;
  }

  /** The path that goes on from another. */
  public Node child(Node parent, String name, Function<String, CaseFailure> error) {
    Node known = parent.children.get(name);
    if (known != null) {
      return known;
    }
    String shown = name.isBlank() ? "(unnamed)" : name;
    String region = parent == root ? shown : parent.region + "/" + shown;
    // A name with a slash in it may spell another path.
    while (byRegion.containsKey(region)) {
      region += "'";
    }
    Node node = add(parent, name, region, error);
    byRegion.put(region, node);
    return node;
  }

  /** The same for a timer whose region is its name alone, wherever it is called from. */
  public Node timer(Node parent, String name, Function<String, CaseFailure> error) {
    Node known = parent.children.get(name);
    return known != null ? known : add(parent, name, name, error);
  }

  private Node add(Node parent, String name, String region, Function<String, CaseFailure> error) {
    characters += region.length();
    if (parent.depth + 1 >= DEEPEST) {
      throw error.apply("calls are nested more than " + Words.count(DEEPEST, "level") + " deep.");
    }
    if (characters > MOST_CHARACTERS || byRegion.size() >= Series.MOST) {
      throw error.apply("there are too many call paths. Have the profiler filter some out.");
    }
    Node node = new Node(name, region, parent.depth + 1);
    parent.children.put(name, node);
    return node;
  }

  /** Whether a path ends in a function of MPI. */
  public static boolean endsInMpi(String region) {
    return region.startsWith("MPI_", region.lastIndexOf('/') + 1);
  }

  public boolean hasMpi() {
    return byRegion.keySet().stream().anyMatch(CallPaths::endsInMpi);
  }

  /**
   * Sends the frames of a flame graph, and the time of the outermost paths as that of the run.
   *
   * @param ranks how many ranks the seconds were added up over
   */
  public void sendTo(Sink sink, int ranks) {
    double whole = root.settle();
    sink.runTime(whole / ranks);
    List<Breakdown.Frame> frames = new ArrayList<>();
    double least = LEAST_SHARE * whole / ranks;
    do {
      frames.clear();
      addFrames(root, 1.0 / ranks, least, frames);
      least *= 2;
    } while (frames.size() > MOST_FRAMES);
    if (frames.stream().anyMatch(frame -> frame.depth() > 0)) {
      sink.callTree(frames);
    }
  }

  /** Children are narrowed to fit, as a timer with several callers holds the time of all. */
  private static void addFrames(Node node, double scale, double least, List<Breakdown.Frame> to) {
    double beneath = node.children().stream().mapToDouble(child -> child.inclusive).sum();
    double fitted = beneath > node.inclusive ? scale * node.inclusive / beneath : scale;
    for (Node child : node.children()) {
      if (fitted * child.inclusive > least && child.depth < DEEPEST_FRAME) {
        to.add(new Breakdown.Frame(child.depth, child.region, fitted * child.inclusive));
        addFrames(child, fitted, least, to);
      }
    }
  }
}
