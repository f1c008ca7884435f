package dev.ranksum.bisect.start;

import dev.ranksum.bisect.measure.Target;
import dev.ranksum.model.spec.Case;
import java.util.List;
import java.util.Optional;

/**
 * One case to try. The next is tried only if this one's good and bad commits do not differ.
 *
 * @param target empty for whatever is worst at the bad end
 * @param goods the commits to start from, of which each is only tried if the one before shows
 *     nothing
 */
public record CaseToSearch(Case wanted, Optional<Target> target, List<String> goods) {}
