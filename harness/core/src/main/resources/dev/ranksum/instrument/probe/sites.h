/* Where in the program each call is made. Walking the stack is slow, so only the library that is
 * built with RANKSUM_SITES does it, in a launch that is not timed. */
#ifndef RANKSUM_SITES

#define count_at_site(call)
#define print_sites(out, phase)

#else

#include <link.h>
#include <unwind.h>

/* A call instruction, by the address within its object that addr2line takes. */
static struct place {
  char *object;
  tally address;
} *places;

static int place_count;

#define NO_PLACE (-1)

/* By return address. An entry's peer is its index in places, or NO_PLACE. */
static struct map frames;

/* By place, phase and function. */
static struct map sites;

static int starts_with(const char *text, const char *prefix) {
  return text != NULL && strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The C++ bindings are inline functions of the namespace MPI, which end up in the program. */
static int is_mpi(const Dl_info *frame, const char *object) {
  const char *slash = strrchr(object, '/');
  const char *name = slash == NULL ? object : slash + 1;
  return starts_with(name, "libmpi") || starts_with(name, "libpmpi") ||
         starts_with(name, "libfmpich") || starts_with(frame->dli_sname, "_ZN3MPI") ||
         starts_with(frame->dli_sname, "_ZNK3MPI");
}

static int add_place(uintptr_t instruction) {
  Dl_info probe;
  Dl_info frame;
  struct link_map *object;
  if (!dladdr(&places, &probe) ||
      !dladdr1((void *)instruction, &frame, (void **)&object, RTLD_DL_LINKMAP) ||
      frame.dli_fbase == probe.dli_fbase || is_mpi(&frame, object->l_name)) {
    return NO_PLACE;
  }
  /* The loader has no name for the executable. */
  const char *name = object->l_name[0] == '\0' ? "/proc/self/exe" : object->l_name;
  char *path = realpath(name, NULL);
  places = allocated(realloc(places, (place_count + 1) * sizeof *places));
  places[place_count].object = path != NULL ? path : allocated(strdup("a deleted file"));
  places[place_count].address = instruction - object->l_addr;
  return place_count++;
}

static _Unwind_Reason_Code stop_in_the_program(struct _Unwind_Context *context, void *found) {
  uintptr_t return_address = _Unwind_GetIP(context);
  struct entry *frame = find(&frames, return_address);
  if (frame == NULL) {
    frame = find_or_add(&frames, return_address);
    /* The return address itself may belong to the next line. */
    frame->peer = add_place(return_address - 1);
  }
  *(int *)found = frame->peer;
  return frame->peer == NO_PLACE ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static tally number_of(const struct phase *phase) {
  return phase == NULL ? 0 : phase - phases + 1;
}

/* The caller holds the lock. */
static void count_at_site(const struct call *call) {
  int place = NO_PLACE;
  _Unwind_Backtrace(stop_in_the_program, &place);
  if (place != NO_PLACE) {
    struct entry *site =
        find_or_add(&sites, (tally)place << 32 | number_of(current_phase) << 16 | call->function);
    site->count++;
    site->bytes += call->bytes;
  }
}

/* Those of one phase, or with NULL those outside all phases. */
static void print_sites(FILE *out, const struct phase *phase) {
  for (size_t i = 0; i < sites.capacity; i++) {
    const struct entry *site = &sites.entries[i];
    if (site->used && (site->key >> 16 & 0xffff) == number_of(phase)) {
      const struct place *place = &places[site->key >> 32];
      fprintf(out, "site MPI_%s %llu %llu %llx %.*s\n", function_names[site->key & 0xffff],
              site->count, site->bytes, place->address, (int)strcspn(place->object, "\r\n"),
              place->object);
    }
  }
}

#endif
