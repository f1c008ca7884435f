package dev.ranksum.profile.code;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The instructions and the lines of Python that a launch has executed at least once. */
public final class Executed {
  private static final int PAGE_BITS = 16;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final Map<String, Map<Long, BitSet>> pages = new TreeMap<>();
  private final Map<String, BitSet> python = new TreeMap<>();
  private boolean hasUntracedPython;

  /** With an object and an address as a {@link Place} has them. */
  public void add(String object, long address) {
    page(object, address >>> PAGE_BITS).set((int) address & IN_PAGE);
  }

  public void addInstructionsOf(Executed other) {
    other.pages.forEach((object, own) -> own.forEach((at, bits) -> page(object, at).or(bits)));
  }

  private BitSet page(String object, long number) {
    return pages
        .computeIfAbsent(object, unused -> new HashMap<>())
        .computeIfAbsent(number, unused -> new BitSet());
  }

  public void addPython(String file, int line) {
    python.computeIfAbsent(file, unused -> new BitSet()).set(line);
  }

  /** A Python has run whose lines are not known. */
  public void addUntracedPython() {
    hasUntracedPython = true;
  }

  /** The programs and the libraries. */
  public Set<String> objects() {
    return Collections.unmodifiableSet(pages.keySet());
  }

  public boolean has(String object, long address) {
    BitSet page = pages.getOrDefault(object, Map.of()).get(address >>> PAGE_BITS);
    return page != null && page.get((int) address & IN_PAGE);
  }

  /** The lines of each file, by its path as the case sees it. */
  public Map<String, BitSet> python() {
    return Collections.unmodifiableMap(python);
  }

  public boolean hasUntracedPython() {
    return hasUntracedPython;
  }
}
