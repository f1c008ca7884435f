/* Kokkos takes its labels as strings, and copies them for a tool. A string of 16 bytes or more lies on the
 * heap, so a longer name would be more allocations. The kernel counter tells each label, and a block that
 * holds one when it is freed is no allocation. */

#define SHORTEST_LABEL 16
#define LONGEST_LABEL 1000

/* By their own upper bits. A label that loses its place gets it back with its next event. */
static uint64_t label_hashes[1 << 16];
static int knows_labels;

static inline uint64_t with_a_letter(uint64_t hash, char letter) {
  return scattered((hash ^ hash >> 32) + letter);
}

/* The label of a functor with a tag is built from its part before the slash. */
void ranksum_note_a_label(const char *label) {
  uint64_t hash = 0;
  for (size_t i = 0; i < LONGEST_LABEL && label[i] != '\0'; i++) {
    hash = with_a_letter(hash, label[i]);
    if (i + 1 >= SHORTEST_LABEL && (label[i + 1] == '\0' || label[i + 1] == '/')) {
      label_hashes[hash >> 48] = hash;
      knows_labels = 1;
    }
  }
}

static inline int holds_a_label(const char *block, size_t size) {
  size_t length = knows_labels && size <= 2 * LONGEST_LABEL ? strnlen(block, size) : 0;
  if (length < SHORTEST_LABEL || length == size) {
    return 0;
  }
  uint64_t hash = 0;
  for (size_t i = 0; i < length; i++) {
    hash = with_a_letter(hash, block[i]);
  }
  return label_hashes[hash >> 48] == hash;
}
