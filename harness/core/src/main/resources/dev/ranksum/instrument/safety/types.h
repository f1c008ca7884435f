/* Each datatype's signature, which goes to the log, and the bytes that it covers. */

/* The bytes of a type with more pieces are not watched. */
#define MOST_PIECES (1 << 20)

struct piece {
  MPI_Aint start;
  MPI_Aint end;
};

struct pieces {
  struct piece *all;
  size_t count;
  size_t room;
  int are_unknown;
};

struct type {
  struct attribute attribute;
  /* That of its signature in the log, from 1. */
  int number;
  MPI_Count size;
  MPI_Count extent;
  /* From its first byte to its last. */
  struct piece span;
  struct pieces pieces;
};

static int type_key = MPI_KEYVAL_INVALID;
static struct map predefined_types;

/* By hash. A program may make the same type again for each message. */
static struct map signatures;

static void add_piece(struct pieces *pieces, MPI_Aint start, MPI_Aint end) {
  if (pieces->count > 0 && pieces->all[pieces->count - 1].end == start) {
    pieces->all[pieces->count - 1].end = end;
  } else if (pieces->count == MOST_PIECES) {
    pieces->are_unknown = 1;
  } else {
    if (pieces->count == pieces->room) {
      pieces->room = 2 * pieces->room + 1;
      pieces->all = allocated(realloc(pieces->all, pieces->room * sizeof *pieces->all));
    }
    pieces->all[pieces->count++] = (struct piece){start, end};
  }
}

static int is_dense(const struct type *type, MPI_Count count) {
  return type->pieces.count == 1 && (count == 1 || type->size == type->extent);
}

/* Adds those of some elements of a type in a row. */
static void add_pieces(struct pieces *pieces, const struct type *type, MPI_Aint start, MPI_Count count) {
  pieces->are_unknown |= type->pieces.are_unknown;
  if (count > 0 && is_dense(type, count)) {
    add_piece(pieces, start + type->pieces.all[0].start, start + type->pieces.all[0].start + count * type->size);
    return;
  }
  for (MPI_Count i = 0; i < count && type->size > 0 && !pieces->are_unknown; i++, start += type->extent) {
    for (size_t j = 0; j < type->pieces.count; j++) {
      add_piece(pieces, start + type->pieces.all[j].start, start + type->pieces.all[j].end);
    }
  }
}

/* The number of the signature in the record that has been put together. */
static int signature_number(void) {
  tally hash = journal.length;
  for (size_t i = 0; i < journal.length; i++) {
    hash = mix(hash, journal.record[i]);
  }
  struct entry *entry = find_or_add(&signatures, hash);
  if (entry->peer == 0) {
    entry->peer = signatures.size;
    commit();
  }
  return entry->peer;
}

/* A basic type has a name. Any other has parts: each a signature, and how often it is repeated. */
static void begin_signature(const char *name, MPI_Count size, MPI_Count parts) {
  begin(TYPE, 0);
  put_text(name);
  put(size);
  put(parts);
}

static void destroy_type(void *type) {
  free(((struct type *)type)->pieces.all);
  free(type);
}

static int forget_type(MPI_Datatype handle, int key, void *type, void *extra) {
  return delete_later(type);
}

static struct type *type_of(MPI_Datatype handle);

/* The types of MPI_MINLOC are defined as structures. */
static int halves_of(MPI_Datatype pair, MPI_Datatype halves[2]) {
  const MPI_Datatype pairs[][3] = {
      {MPI_2INT, MPI_INT, MPI_INT},
      {MPI_SHORT_INT, MPI_SHORT, MPI_INT},
      {MPI_LONG_INT, MPI_LONG, MPI_INT},
      {MPI_FLOAT_INT, MPI_FLOAT, MPI_INT},
      {MPI_DOUBLE_INT, MPI_DOUBLE, MPI_INT},
      {MPI_LONG_DOUBLE_INT, MPI_LONG_DOUBLE, MPI_INT},
      {MPI_2INTEGER, MPI_INTEGER, MPI_INTEGER},
      {MPI_2REAL, MPI_REAL, MPI_REAL},
      {MPI_2DOUBLE_PRECISION, MPI_DOUBLE_PRECISION, MPI_DOUBLE_PRECISION}};
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
    if (pairs[i][0] == pair) {
      memcpy(halves, &pairs[i][1], 2 * sizeof *halves);
      return 1;
    }
  }
  return 0;
}

static void describe_predefined(struct type *type, MPI_Datatype handle, int combiner) {
  MPI_Datatype halves[2];
  char name[MPI_MAX_OBJECT_NAME] = "";
  int length;
  if (halves_of(handle, halves)) {
    struct type *first = type_of(halves[0]);
    struct type *second = type_of(halves[1]);
    add_pieces(&type->pieces, first, 0, 1);
    add_pieces(&type->pieces, second, type->span.end - second->size, 1);
    begin_signature("", type->size, 2);
    put(first->number);
    put(1);
    put(second->number);
    put(1);
    return;
  }
  if (combiner == MPI_COMBINER_NAMED) {
    PMPI_Type_get_name(handle, name, &length);
  } else {
    snprintf(name, sizeof name, "%s*%d", combiner == MPI_COMBINER_F90_REAL ? "REAL" :
             combiner == MPI_COMBINER_F90_INTEGER ? "INTEGER" : "COMPLEX", (int)type->size);
  }
  if (type->size > 0) {
    add_piece(&type->pieces, 0, type->size);
  }
  begin_signature(name, type->size, 0);
}

/* The arguments that made a type: the integers, the addresses and the large counts in one list. */
struct recipe {
  int combiner;
  MPI_Count integers, addresses, counts, types;
  MPI_Count *numbers;
  MPI_Datatype *handles;
};

static struct recipe envelope_of(MPI_Datatype handle) {
  struct recipe recipe = {0};
#ifdef HAS_MPI_Type_get_envelope_c
  PMPI_Type_get_envelope_c(handle, &recipe.integers, &recipe.addresses, &recipe.counts, &recipe.types, &recipe.combiner);
#else
  int integers, addresses, types;
  PMPI_Type_get_envelope(handle, &integers, &addresses, &types, &recipe.combiner);
  recipe = (struct recipe){recipe.combiner, integers, addresses, 0, types};
#endif
  return recipe;
}

static void fill_in(struct recipe *recipe, MPI_Datatype handle) {
  int *integers = allocated(calloc(recipe->integers + 1, sizeof *integers));
  MPI_Aint *addresses = allocated(calloc(recipe->addresses + 1, sizeof *addresses));
  recipe->numbers = allocated(calloc(recipe->integers + recipe->addresses + recipe->counts + 1, sizeof(MPI_Count)));
  recipe->handles = allocated(calloc(recipe->types, sizeof *recipe->handles));
#ifdef HAS_MPI_Type_get_envelope_c
  PMPI_Type_get_contents_c(handle, recipe->integers, recipe->addresses, recipe->counts, recipe->types, integers,
                           addresses, recipe->numbers + recipe->integers + recipe->addresses, recipe->handles);
#else
  PMPI_Type_get_contents(handle, recipe->integers, recipe->addresses, recipe->types, integers, addresses,
                         recipe->handles);
#endif
  for (MPI_Count i = 0; i < recipe->integers + recipe->addresses; i++) {
    recipe->numbers[i] = i < recipe->integers ? integers[i] : addresses[i - recipe->integers];
  }
  free(integers);
  free(addresses);
}

/* Sizes, lengths and starts are three lists in a row. The dimension is the slowest that is left. */
static void add_subarray(struct pieces *pieces, const struct type *element, const MPI_Count *sizes, int dimensions,
                         int is_c, int done, MPI_Count index) {
  int at = is_c ? done : dimensions - 1 - done;
  MPI_Count length = sizes[dimensions + at];
  index = index * sizes[at] + sizes[2 * dimensions + at];
  if (done == dimensions - 1) {
    add_pieces(pieces, element, index * element->extent, length);
  }
  for (MPI_Count i = 0; done < dimensions - 1 && i < length && !pieces->are_unknown; i++) {
    add_subarray(pieces, element, sizes, dimensions, is_c, done + 1, index + i);
  }
}

static void lay_out(struct pieces *pieces, const struct recipe *recipe, struct type **parts) {
  const MPI_Count *n = recipe->numbers;
  int how = recipe->combiner;
  int is_vector = how == MPI_COMBINER_VECTOR || how == MPI_COMBINER_HVECTOR;
  int is_block = how == MPI_COMBINER_INDEXED_BLOCK || how == MPI_COMBINER_HINDEXED_BLOCK;
  int is_in_elements = how == MPI_COMBINER_VECTOR || how == MPI_COMBINER_INDEXED || how == MPI_COMBINER_INDEXED_BLOCK;
  if (how == MPI_COMBINER_DUP || how == MPI_COMBINER_RESIZED || how == MPI_COMBINER_CONTIGUOUS) {
    add_pieces(pieces, parts[0], 0, how == MPI_COMBINER_CONTIGUOUS ? n[0] : 1);
  } else if (how == MPI_COMBINER_SUBARRAY) {
    add_subarray(pieces, parts[0], n + (recipe->counts > 0 ? 2 : 1), n[0], n[recipe->integers - 1] == MPI_ORDER_C, 0, 0);
  } else if (is_vector || is_block || is_in_elements || how == MPI_COMBINER_HINDEXED || how == MPI_COMBINER_STRUCT) {
    for (MPI_Count i = 0; i < n[0] && !pieces->are_unknown; i++) {
      const struct type *part = parts[how == MPI_COMBINER_STRUCT ? i : 0];
      MPI_Count start = is_vector ? i * n[2] : is_block ? n[2 + i] : n[1 + n[0] + i];
      add_pieces(pieces, part, start * (is_in_elements ? part->extent : 1), n[is_vector || is_block ? 1 : 1 + i]);
    }
  } else {
    pieces->are_unknown = 1;
  }
}

static int is_predefined(struct recipe recipe) {
  return recipe.types == 0 && recipe.combiner != MPI_COMBINER_STRUCT;
}

static void describe_derived(struct type *type, MPI_Datatype handle, struct recipe recipe) {
  fill_in(&recipe, handle);
  struct type **parts = allocated(calloc(recipe.types, sizeof *parts));
  for (MPI_Count i = 0; i < recipe.types; i++) {
    parts[i] = type_of(recipe.handles[i]);
  }
  lay_out(&type->pieces, &recipe, parts);
  begin_signature("", type->size, recipe.types);
  for (MPI_Count i = 0; i < recipe.types; i++) {
    put(parts[i]->number);
    put(recipe.combiner == MPI_COMBINER_STRUCT ? recipe.numbers[1 + i] : type->size / parts[i]->size);
    if (!is_predefined(envelope_of(recipe.handles[i]))) {
      PMPI_Type_free(&recipe.handles[i]);
    }
  }
  free(parts);
  free(recipe.numbers);
  free(recipe.handles);
}

/* It lasts until the next call, unless it gets another user. NULL for a handle that names no type. */
static struct type *type_of(MPI_Datatype handle) {
  struct entry *entry = find(&predefined_types, (uintptr_t)handle);
  struct type *type = entry == NULL ? NULL : (struct type *)(uintptr_t)entry->bytes;
  int is_known = type != NULL || handle == MPI_DATATYPE_NULL || handle == 0;
  if (is_known || PMPI_Type_get_attr(handle, type_key, &type, &is_known) != MPI_SUCCESS || is_known) {
    return type;
  }
  MPI_Count start, length;
  type = allocated(calloc(1, sizeof *type));
  type->attribute = (struct attribute){.users = 1, .destroy = destroy_type};
  PMPI_Type_size_x(handle, &type->size);
  PMPI_Type_get_extent_x(handle, &start, &type->extent);
  PMPI_Type_get_true_extent_x(handle, &start, &length);
  type->span = (struct piece){start, start + length};
  struct recipe recipe = envelope_of(handle);
  if (is_predefined(recipe)) {
    describe_predefined(type, handle, recipe.combiner);
    find_or_add(&predefined_types, (uintptr_t)handle)->bytes = (uintptr_t)type;
  } else {
    if (type->size > 0) {
      describe_derived(type, handle, recipe);
    } else {
      begin_signature("", 0, 0);
    }
    PMPI_Type_set_attr(handle, type_key, type);
  }
  type->number = signature_number();
  return type;
}
