/* Writes the costs in Callgrind's format. A process has one file, which may have several parts. */

/* What the calls of a deep recursion add up to must stay exact as a double. */
#define MOST_OF_A_CALL (1ULL << 53)

enum kind_of_name { OBJECT, SOURCE, FUNCTION, KINDS_OF_NAMES };

/* Each name is written once, and from then on by its number. NULL until the process has a file. */
static DedupPoolAlloc *names[KINDS_OF_NAMES];

static VgFile *file;

/* What the lines so far have said. */
static struct position {
  UInt names[KINDS_OF_NAMES];
  /* Where the function starts, if it has no symbol. */
  Addr entry;
  Addr address;
  struct cost total;
} at;

static void write_a_cost(struct cost cost) {
  VG_(fprintf)(file, simulates_caches ? " %llu %llu %llu %llu\n" : " %llu\n", VG_MIN(cost.instructions, MOST_OF_A_CALL),
               VG_MIN(cost.accesses, MOST_OF_A_CALL), VG_MIN(cost.misses, MOST_OF_A_CALL), VG_MIN(cost.last_misses, MOST_OF_A_CALL));
}

static void write_a_name(const HChar *key, UInt number, const HChar *name, Bool is_new) {
  VG_(fprintf)(file, is_new ? "%s=(%u) " : "%s=(%u)", key, number);
  for (; is_new && *name != '\0'; name++) {
    VG_(fprintf)(file, "%c", *name == '\n' || *name == '\r' ? '?' : *name);
  }
  VG_(fprintf)(file, "\n");
}

static void write_a_callee(const HChar *key, enum kind_of_name kind, const HChar *name) {
  Bool is_new;
  UInt number = VG_(allocStrDedupPA)(names[kind], name, &is_new);
  write_a_name(key, number, name, is_new);
}

/* Returns whether the name differs from the last. */
static Bool move_to(const HChar *key, enum kind_of_name kind, const HChar *name) {
  Bool is_new;
  UInt number = VG_(allocStrDedupPA)(names[kind], name, &is_new);
  if (number == at.names[kind]) {
    return False;
  }
  write_a_name(key, at.names[kind] = number, name, is_new);
  return True;
}

static const HChar *name_of_an_address(Addr address) {
  static HChar name[20];
  VG_(sprintf)(name, "0x%lx", address);
  return name;
}

static void move_to_the_function(DiEpoch epoch, Addr address) {
  if (move_to("ob", OBJECT, object_at(epoch, address))) {
    at.names[FUNCTION] = at.entry = 0;
  }
  const HChar *name;
  if (VG_(get_fnname)(epoch, address, &name) && *name != '\0') {
    at.entry = 0;
  } else {
    at.entry = at.entry == 0 || VG_(OSetWord_Contains)(entries, address) ? address : at.entry;
    name = name_of_an_address(at.entry);
  }
  if (move_to("fn", FUNCTION, name)) {
    at.names[SOURCE] = 0;
  }
}

static void write_an_instruction(DiEpoch epoch, Addr address, PtrdiffT bias, struct cost cost) {
  static HChar path[2 * VKI_PATH_MAX];
  const HChar *name = "???";
  const HChar *folder = "";
  UInt line = 0;
  if (VG_(get_filename_linenum)(epoch, address, &name, &folder, &line) && *folder != '\0' && *name != '/') {
    VG_(snprintf)(path, sizeof path, "%s/%s", folder, name);
    name = path;
  }
  move_to("fi", SOURCE, line > 0 ? name : "???");
  Addr step = address - bias - at.address;
  at.address += step;
  if (step < 1000 && step != at.address) {
    VG_(fprintf)(file, "+%lu %u", step, line);
  } else {
    VG_(fprintf)(file, "0x%lx %u", at.address, line);
  }
  write_a_cost(cost);
  add(&at.total, cost);
}

static void write_an_edge(const struct edge *edge) {
  const HChar *name = object_at(edge->epoch, edge->target);
  if (!is_own_library(name)) {
    write_a_callee("cob", OBJECT, name);
    Bool has_a_name = VG_(get_fnname)(edge->epoch, edge->target, &name) && *name != '\0';
    write_a_callee("cfn", FUNCTION, has_a_name ? name : name_of_an_address(edge->target));
    VG_(fprintf)(file, "calls=%llu 0 0\n* *", edge->calls);
    write_a_cost(edge->cost);
  }
}

static void write_a_segment(struct segment *segment) {
  const DebugInfo *object = VG_(find_DebugInfo)(segment->epoch, segment->instructions->address);
  PtrdiffT bias = object != NULL ? VG_(DebugInfo_get_text_bias)(object) : 0;
  move_to_the_function(segment->epoch, segment->instructions->address);
  for (UInt i = 0; i < segment->length; i++) {
    struct instruction *instruction = &segment->instructions[i];
    if (segment->runs > 0 || i == segment->length - 1) {
      write_an_instruction(segment->epoch, instruction->address, bias, take_the_cost(instruction, segment->runs));
    }
    for (const struct edge *edge = instruction->edges; edge != NULL; edge = edge->same_site) {
      if (!is_nothing(edge->cost)) {
        write_an_edge(edge);
      }
    }
  }
}

/* A call may have begun before the part, and a stub is charged to a jump that may have too. */
static Bool has_costs(const struct segment *segment) {
  const struct instruction *last = &segment->instructions[segment->length - 1];
  Bool has = segment->runs > 0 || !is_nothing(last->more);
  for (const struct edge *edge = last->edges; !has && edge != NULL; edge = edge->same_site) {
    has = !is_nothing(edge->cost);
  }
  return has;
}

static void settle_the_frames(void) {
  for (ThreadId id = 1; id < VG_N_THREADS; id++) {
    settle_the_frames_of(thread_of(id));
  }
}

static void forget_the_costs(void) {
  settle_the_frames();
  for (struct segment *segment = segments; segment != NULL; segment = segment->next) {
    if (has_costs(segment)) {
      segment->runs = 0;
      for (UInt i = 0; i < segment->length; i++) {
        segment->instructions[i].more = (struct cost){0};
        for (struct edge *edge = segment->instructions[i].edges; edge != NULL; edge = edge->same_site) {
          edge->calls = 0;
          edge->cost = (struct cost){0};
        }
      }
    }
  }
}

static void forget_the_file(void) {
  names[OBJECT] = NULL;
}

static Int by_address(const void *left, const void *right) {
  Addr one = (*(struct segment *const *)left)->instructions->address;
  Addr other = (*(struct segment *const *)right)->instructions->address;
  return (one > other) - (one < other);
}

static void open_the_file(void) {
  Bool is_new = names[OBJECT] == NULL;
  HChar *path = VG_(expand_file_name)("--counts-file", file_pattern);
  file = VG_(fopen)(path, VKI_O_WRONLY | VKI_O_CREAT | (is_new ? VKI_O_TRUNC : VKI_O_APPEND), 0666);
  if (file == NULL) {
    VG_(fmsg)("cannot write %s\n", path);
    VG_(exit)(1);
  }
  VG_(free)(path);
  if (is_new) {
    for (Int kind = 0; kind < KINDS_OF_NAMES; kind++) {
      names[kind] = VG_(newDedupPA)(1 << 16, 1, VG_(malloc), NAME, VG_(free));
    }
    VG_(fprintf)(file, "# callgrind format\nversion: 1\ncreator: Valgrind " VERSION_OF_VALGRIND "\npid: %d\n", VG_(getpid)());
  }
}

/* Writes all that has been counted since the last part. */
static void write_a_part(const HChar *prefix, const HChar *title) {
  settle_the_frames();
  XArray *sorted = VG_(newXA)(VG_(malloc), NAME, VG_(free), sizeof segments);
  for (struct segment *segment = segments; segment != NULL; segment = segment->next) {
    if (has_costs(segment)) {
      VG_(addToXA)(sorted, &segment);
    }
  }
  VG_(setCmpFnXA)(sorted, by_address);
  VG_(sortXA)(sorted);

  open_the_file();
  VG_(fprintf)(file, "desc: Trigger: %s%s\npositions: instr line\nevents: Ir%s\n", prefix, title,
               simulates_caches ? " Data Misses LastMisses" : "");
  at = (struct position){{0}};
  for (Word i = 0; i < VG_(sizeXA)(sorted); i++) {
    write_a_segment(*(struct segment **)VG_(indexXA)(sorted, i));
  }
  VG_(fprintf)(file, "totals:");
  write_a_cost(at.total);
  VG_(fclose)(file);
  VG_(deleteXA)(sorted);
  forget_the_costs();
}
