/* Names the site of a call: the first caller outside the instrument's library and MPI's. Ranksum turns
 * an object and an address into a function and a line. This needs map.h, and a lock under threads. */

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

static int starts_with(const char *text, const char *prefix) {
  return text != NULL && strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The C++ bindings are inline functions of the namespace MPI, which end up in the program. */
static int is_mpi(const Dl_info *frame, const char *object) {
  const char *slash = strrchr(object, '/');
  const char *name = slash == NULL ? object : slash + 1;
  return starts_with(name, "libmpi") || starts_with(name, "libpmpi") ||
         starts_with(name, "libfmpich") || starts_with(name, "libranksum-") ||
         starts_with(frame->dli_sname, "_ZN3MPI") ||
         starts_with(frame->dli_sname, "_ZNK3MPI");
}

static int add_place(uintptr_t instruction) {
  Dl_info own;
  Dl_info frame;
  struct link_map *object;
  if (!dladdr(&places, &own) ||
      !dladdr1((void *)instruction, &frame, (void **)&object, RTLD_DL_LINKMAP) ||
      frame.dli_fbase == own.dli_fbase || is_mpi(&frame, object->l_name)) {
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

/* Its index in places, or NO_PLACE. */
static int place_of_the_caller(void) {
  int place = NO_PLACE;
  _Unwind_Backtrace(stop_in_the_program, &place);
  return place;
}
