package dev.ranksum.launch.keep;

import java.util.HashSet;
import java.util.Set;

/**
 * A path that a build has used, and what it found there. Links are followed.
 *
 * @param aspects what the build asked for, beside whether the path exists
 * @param kind where the path leads, and the type, owner and permissions of that
 * @param content a hash of the file or of the folder's names, if those were asked for
 * @param time the size and time of a file, if those were asked for
 */
record Input(Set<Aspect> aspects, String kind, String content, String time) {
  enum Aspect {
    CONTENT,
    NAMES,
    TIME,
    /** A compiler has used the path, and ccache does not know that. */
    BEHIND_CACHE
  }

  Input apartFromCache() {
    Set<Aspect> rest = new HashSet<>(aspects);
    rest.remove(Aspect.BEHIND_CACHE);
    return new Input(rest, kind, content, time);
  }
}
