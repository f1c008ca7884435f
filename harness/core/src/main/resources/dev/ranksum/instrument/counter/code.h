/* What is known of the code that has been translated, and what it has cost. Nothing of it is ever freed. */

/* The calls from one instruction to one address. */
struct edge {
  struct edge *same_hash;
  struct edge *same_site;
  struct instruction *site;
  Addr target;
  DiEpoch epoch;
  /* A jump may stay within its function. */
  Bool is_a_call;
  ULong calls;
  struct cost cost;
};

struct instruction {
  Addr address;
  /* What each run costs. The count is 0 for what an instruction does after an exit in its middle, as a repeated move has. */
  UInt count;
  UInt accesses;
  /* What its runs have cost beyond that. */
  struct cost more;
  struct edge *edges;
};

/* An access of data, or the fetch of a line of code. */
struct use {
  /* The distance from the first byte to the last, or the line. */
  UWord extent;
  /* NULL in Ranksum's own library. */
  struct instruction *by;
};

/* Instructions in a row, of which all run if the first does. Those of Ranksum's own library have a length of 0. */
struct segment {
  ULong runs;
  UInt length;
  /* The sums of its instructions. */
  UInt count;
  UInt accesses;
  UInt line_count;
  UInt use_count;
  struct instruction *instructions;
  struct segment *next;
  DiEpoch epoch;
  /* The lines, and then the accesses. */
  struct use uses[];
};

static struct segment *segments;

static void *permanent(SizeT size) {
  return VG_(memset)(VG_(perm_malloc)(size, sizeof(Addr)), 0, size);
}

static inline void add(struct cost *sum, struct cost cost) {
  sum->instructions += cost.instructions;
  sum->accesses += cost.accesses;
  sum->misses += cost.misses;
  sum->last_misses += cost.last_misses;
}

static Bool is_nothing(struct cost cost) {
  return (cost.instructions | cost.accesses | cost.misses) == 0;
}

/* Takes the cost of some runs off an instruction, with all that it has cost beyond its runs. */
static inline struct cost take_the_cost(struct instruction *instruction, ULong runs) {
  struct cost cost = {runs * instruction->count, runs * instruction->accesses};
  add(&cost, instruction->more);
  instruction->more = (struct cost){0};
  return cost;
}

static const HChar *object_at(DiEpoch epoch, Addr address) {
  const HChar *name;
  return VG_(get_objname)(epoch, address, &name) ? name : "???";
}

/* Ranksum's own library is no part of the program, and an upgrade must not change a count. */
static Bool is_own_library(const HChar *object) {
  const HChar *name = VG_(strrchr)(object, '/');
  return name != NULL && VG_(strcmp)(name, "/libranksum-work.so") == 0;
}

/* The stubs that lead to another library lie outside the section .text. */
static Bool is_in_the_text(DiEpoch epoch, Addr address) {
  return VG_(find_DebugInfo)(epoch, address) != NULL;
}

/* Whether a jump is a call in the tail of a function. */
static Bool leaves_the_function(Addr from, Addr to) {
  DiEpoch epoch = VG_(current_DiEpoch)();
  const HChar *name;
  if (VG_(get_fnname_if_entry)(epoch, to, &name)) {
    return True;
  }
  return is_in_the_text(epoch, to) ? !VG_(get_fnname)(epoch, to, &name) && VG_(get_fnname)(epoch, from, &name)
                                   : is_in_the_text(epoch, from);
}
