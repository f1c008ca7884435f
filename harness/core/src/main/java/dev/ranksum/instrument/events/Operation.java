package dev.ranksum.instrument.events;

import org.jspecify.annotations.Nullable;

/**
 * What a call begins, and a {@link Wait} ends. One that is neither a message nor a part in a
 * collective is not followed, and is complete at once.
 */
public sealed class Operation implements ThreadStep permits Message, Collective.Part {
  /** The requests among which {@code MPI_Waitany} or its kin could choose. */
  static final class Choice {
    boolean hasACompleteOne;
  }

  final ReplayedRank owner;
  Site site;
  Moment moment = Moment.NONE;
  private @Nullable Object note;
  boolean isPosted;
  boolean isComplete;
  @Nullable Wait awaitedBy;
  @Nullable Choice choice;

  Operation(ReplayedRank owner, Site site) {
    this.owner = owner;
    this.site = site;
  }

  /** In the job. */
  public int rank() {
    return owner.number;
  }

  public Site site() {
    return site;
  }

  /** Whether a call has had the choice between both, as far as the log tells. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isAmongTheSameAs(Operation other) {
    return isPosted && choice == other.choice;
  }

  public Moment moment() {
    return moment;
  }

  /** Keeps something of a listener's for as long as the operation lives. */
  public void note(Object what) {
    note = what;
  }

  public @Nullable Object note() {
    return note;
  }

  void complete() {
    if (!isComplete) {
      isComplete = true;
      if (choice != null) {
        choice.hasACompleteOne = true;
      }
      if (awaitedBy != null && --awaitedBy.missing == 0) {
        owner.wake();
      }
    }
  }
}
