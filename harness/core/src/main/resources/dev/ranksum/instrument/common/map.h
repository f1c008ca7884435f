/* A hash table with linear probing. */

struct entry {
  tally key;
  tally count;
  tally bytes;
  int peer;
  int used;
};

struct map {
  struct entry *entries;
  size_t capacity;
  size_t size;
};

static size_t home(const struct map *map, tally key) {
  return (key * 0x9E3779B97F4A7C15ULL >> 32) & (map->capacity - 1);
}

static struct entry *slot(const struct map *map, tally key) {
  size_t at = home(map, key);
  while (map->entries[at].used && map->entries[at].key != key) {
    at = (at + 1) & (map->capacity - 1);
  }
  return &map->entries[at];
}

static struct entry *find(const struct map *map, tally key) {
  struct entry *entry = map->size == 0 ? NULL : slot(map, key);
  return entry != NULL && entry->used ? entry : NULL;
}

static void grow(struct map *map) {
  struct map old = *map;
  map->capacity = old.capacity == 0 ? 64 : 2 * old.capacity;
  map->entries = allocated(calloc(map->capacity, sizeof(struct entry)));
  for (size_t i = 0; i < old.capacity; i++) {
    if (old.entries[i].used) {
      *slot(map, old.entries[i].key) = old.entries[i];
    }
  }
  free(old.entries);
}

static struct entry *find_or_add(struct map *map, tally key) {
  if (4 * map->size >= 3 * map->capacity) {
    grow(map);
  }
  struct entry *entry = slot(map, key);
  if (!entry->used) {
    *entry = (struct entry){.key = key, .used = 1};
    map->size++;
  }
  return entry;
}

/* The entries behind the gap are put in again, so that a search still reaches them. */
static void drop(struct map *map, struct entry *entry) {
  size_t mask = map->capacity - 1;
  entry->used = 0;
  map->size--;
  for (size_t at = (entry - map->entries + 1) & mask; map->entries[at].used; at = (at + 1) & mask) {
    struct entry moved = map->entries[at];
    map->entries[at].used = 0;
    *slot(map, moved.key) = moved;
  }
}
