/* The buffers that MPI is using: none may change while it is sent, and none may be received into twice. */

/* Of the buffers whose spans meet a new one's, so many are compared byte by byte. */
#define MOST_NEIGHBOURS 64

/* The C library gives memory back to the system from about this size on. */
#define LARGE (64 << 10)

/* A node of a treap, which is ordered by the start of the span. */
struct buffer {
  /* NULL while it is not watched. */
  struct type *type;
  MPI_Aint address;
  MPI_Count count;
  struct piece span;
  int site;
  int is_sent;
  tally checksum;
  /* In order, and only once they are needed. */
  struct pieces pieces;
  struct buffer *left, *right;
  MPI_Aint furthest;
};

/* Those that are received into, and those that are sent. */
static struct buffer *in_use[2];

static struct buffer *measured(struct buffer *tree) {
  tree->furthest = tree->span.end;
  if (tree->left != NULL && tree->left->furthest > tree->furthest) {
    tree->furthest = tree->left->furthest;
  }
  if (tree->right != NULL && tree->right->furthest > tree->furthest) {
    tree->furthest = tree->right->furthest;
  }
  return tree;
}

static int is_before(const struct buffer *one, const struct buffer *other) {
  return one->span.start != other->span.start ? one->span.start < other->span.start : one < other;
}

static int is_above(const struct buffer *one, const struct buffer *other) {
  return mix(mix(0, (uintptr_t)one), 0) > mix(mix(0, (uintptr_t)other), 0);
}

static struct buffer *with(struct buffer *tree, struct buffer *new) {
  if (tree == NULL) {
    return measured(new);
  }
  int goes_left = is_before(new, tree);
  struct buffer **branch = goes_left ? &tree->left : &tree->right;
  struct buffer *top = *branch = with(*branch, new);
  if (!is_above(top, tree)) {
    return measured(tree);
  }
  struct buffer **inner = goes_left ? &top->right : &top->left;
  *branch = *inner;
  *inner = measured(tree);
  return measured(top);
}

static struct buffer *joined(struct buffer *left, struct buffer *right) {
  if (left == NULL || right == NULL) {
    return left != NULL ? left : right;
  }
  if (is_above(left, right)) {
    left->right = joined(left->right, right);
    return measured(left);
  }
  right->left = joined(left, right->left);
  return measured(right);
}

static struct buffer *without(struct buffer *tree, struct buffer *old) {
  if (tree == old) {
    return joined(old->left, old->right);
  }
  struct buffer **branch = is_before(old, tree) ? &tree->left : &tree->right;
  *branch = without(*branch, old);
  return measured(tree);
}

static int by_start(const void *one, const void *other) {
  MPI_Aint difference = ((const struct piece *)one)->start - ((const struct piece *)other)->start;
  return (difference > 0) - (difference < 0);
}

static const struct pieces *pieces_of(struct buffer *buffer) {
  struct pieces *pieces = &buffer->pieces;
  if (pieces->count == 0) {
    add_pieces(pieces, buffer->type, buffer->address, buffer->count);
    for (size_t i = 1; i < pieces->count; i++) {
      if (pieces->all[i].start < pieces->all[i - 1].start) {
        qsort(pieces->all, pieces->count, sizeof *pieces->all, by_start);
        break;
      }
    }
  }
  return pieces;
}

static int share_a_byte(const struct pieces *one, const struct pieces *other) {
  for (size_t i = 0, j = 0; i < one->count && j < other->count;) {
    if (one->all[i].end <= other->all[j].start) {
      i++;
    } else if (other->all[j].end <= one->all[i].start) {
      j++;
    } else {
      return 1;
    }
  }
  return 0;
}

static struct buffer *sharing(struct buffer *tree, struct buffer *new, int *patience) {
  if (tree == NULL || tree->furthest <= new->span.start || *patience <= 0) {
    return NULL;
  }
  struct buffer *found = sharing(tree->left, new, patience);
  if (found != NULL || tree->span.start >= new->span.end) {
    return found;
  }
  if (tree->span.end > new->span.start && (*patience)-- > 0 && share_a_byte(pieces_of(tree), pieces_of(new))) {
    return tree;
  }
  return sharing(tree->right, new, patience);
}

/* A GPU's memory is not, nor is memory that was given back. The kernel reads the address before it
 * finds that the request makes no sense. */
static int is_readable(MPI_Aint address, int may_remember) {
  static MPI_Aint pages[256];
  MPI_Aint page = address >> 12;
  MPI_Aint *known = &pages[page & 255];
  if (page != 0 && (*known != page || !may_remember)) {
    *known = syscall(SYS_rt_sigprocmask, -1, address & -8, NULL, 8) == -1 && errno == EFAULT ? 0 : page;
  }
  return page != 0 && *known == page;
}

static int can_be_read(const struct buffer *buffer) {
  int is_small = buffer->span.end - buffer->span.start < LARGE;
  return is_readable(buffer->span.start, is_small) && is_readable(buffer->span.end - 1, is_small);
}

static tally add_bytes(tally sum, const char *bytes, size_t length) {
  tally words[4];
  if (length >= sizeof words) {
    tally sums[4] = {sum, 1, 2, 3};
    for (; length >= sizeof words; length -= sizeof words, bytes += sizeof words) {
      memcpy(words, bytes, sizeof words);
      sums[0] = mix(sums[0], words[0]);
      sums[1] = mix(sums[1], words[1]);
      sums[2] = mix(sums[2], words[2]);
      sums[3] = mix(sums[3], words[3]);
    }
    sum = mix(mix(mix(mix(0, sums[0]), sums[1]), sums[2]), sums[3]);
  }
  for (; length >= sizeof *words; length -= sizeof *words, bytes += sizeof *words) {
    memcpy(words, bytes, sizeof *words);
    sum = mix(sum, *words);
  }
  while (length-- > 0) {
    sum = mix(sum, *bytes++);
  }
  return sum;
}

static tally checksum_of(const struct buffer *buffer) {
  const struct type *type = buffer->type;
  if (is_dense(type, buffer->count)) {
    return add_bytes(0, (const char *)buffer->span.start, buffer->span.end - buffer->span.start);
  }
  tally sum = 0;
  for (MPI_Count i = 0; i < buffer->count; i++) {
    for (const struct piece *piece = type->pieces.all; piece < type->pieces.all + type->pieces.count; piece++) {
      sum = add_bytes(sum, (const char *)(buffer->address + i * type->extent + piece->start), piece->end - piece->start);
    }
  }
  return sum;
}

static void look_for_sharing(struct buffer *new, int among_sent) {
  int patience = MOST_NEIGHBOURS;
  struct buffer *other = sharing(in_use[among_sent], new, &patience);
  if (other != NULL && !among_sent && !new->is_sent) {
    log_misuse(SHARED, new->site, other->site);
  } else if (other != NULL) {
    log_misuse(OVERWRITTEN, (among_sent ? new : other)->site, (among_sent ? other : new)->site);
    /* Whether its bytes change in time is a matter of luck. */
    (among_sent ? other : new)->checksum = 0;
  }
}

/* The program cannot change a buffer during a call that blocks. */
static void watch_buffer(struct buffer *buffer, const void *address, MPI_Count count, struct type *type, int is_sent,
                         int outlasts_the_call, int site) {
  if (type == NULL || count <= 0 || type->size == 0 || type->pieces.are_unknown || address == MPI_IN_PLACE) {
    return;
  }
  MPI_Aint last = (count - 1) * type->extent;
  *buffer = (struct buffer){type, (MPI_Aint)address, count, .site = site, .is_sent = is_sent};
  buffer->span.start = buffer->address + type->span.start + (last < 0 ? last : 0);
  buffer->span.end = buffer->address + type->span.end + (last > 0 ? last : 0);
  type->attribute.users++;
  buffer->checksum = is_sent && outlasts_the_call && can_be_read(buffer) ? checksum_of(buffer) | 1ULL << 63 : 0;
  look_for_sharing(buffer, 0);
  if (!is_sent) {
    look_for_sharing(buffer, 1);
  }
  in_use[is_sent] = with(in_use[is_sent], buffer);
}

#define UNCHECKED (-1)

/* The site is that of the call which has completed the transfer. */
static void release_buffer(struct buffer *buffer, int site) {
  if (buffer->type == NULL) {
    return;
  }
  if (buffer->checksum != 0 && site != UNCHECKED &&
      (!can_be_read(buffer) || (checksum_of(buffer) | 1ULL << 63) != buffer->checksum)) {
    log_misuse(CHANGED, buffer->site, site);
  }
  in_use[buffer->is_sent] = without(in_use[buffer->is_sent], buffer);
  free(buffer->pieces.all);
  let_go(buffer->type);
  buffer->type = NULL;
}
