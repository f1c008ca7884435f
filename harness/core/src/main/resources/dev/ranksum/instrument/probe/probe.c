/* Ranksum's probe: a library that the gate loads into each rank, and that counts its MPI calls.
 *
 * It defines each function under both its MPI_ and its PMPI_ name. The Fortran bindings of every
 * MPI end in one of the two, with their arguments converted, so Fortran needs no wrappers. */
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE
#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Open MPI 5 has more of MPI 4 than its MPI_VERSION says. So build.sh lists in declared.h what the
 * headers name, each as "#define HAS_MPI_Send ~, KEEP". */
#include "headers.h"
#include "declared.h"

/* Each part builds on those before it. */
#include "gate.h"
#include "parameters.h"
#include "calls.h"
#include "map.h"
#include "bytes.h"
#include "peers.h"
#include "requests.h"
#include "files.h"
#include "phases.h"
#include "sites.h"
#include "handles.h"
#include "commands.h"
#include "record.h"
#include "watch.h"
#include "lifetime.h"

/* IF_DECLARED(MPI_Send)(code) is that code, or nothing. */
#define KEEP(...) __VA_ARGS__
#define DROP(...)
#define SECOND(first, second, ...) second
#define KEEP_OR_DROP(...) SECOND(__VA_ARGS__, DROP, ~)
#define IF_DECLARED(symbol) KEEP_OR_DROP(HAS_##symbol)

/* With the assembler name, a header that differs by a const does not keep the probe from building. */
#define ENTRY(symbol, watch, parameters, ...)                        \
  int entry_##symbol parameters __asm__(#symbol);                    \
  int entry_##symbol parameters {                                    \
    static void *next;                                               \
    return watch(next_definition(&next, #symbol), ##__VA_ARGS__);    \
  }

#ifdef RANKSUM_CHECK
#define CHECK(symbol, parameters) int symbol parameters;
#else
#define CHECK(symbol, parameters)
#endif

#define ENTRIES(symbol, watch, parameters, ...)          \
  CHECK(symbol, parameters)                              \
  ENTRY(symbol, watch, parameters, ##__VA_ARGS__)        \
  ENTRY(P##symbol, watch, parameters, ##__VA_ARGS__)

#define WRAP(symbol, called, counts, before, accounting, after, ...)                               \
  IF_DECLARED(symbol)(                                                                             \
  static __attribute__((noinline)) int watch_##symbol(int (*real)(DECLARE(__VA_ARGS__)),           \
                                                      DECLARE(__VA_ARGS__)) {                      \
    struct change change = BEGIN_CHANGE_OF(ID_##called);                                           \
    WATCH_ENTER(called, __VA_ARGS__);                                                              \
    if (!is_watched() || !(counts)) {                                                              \
      refuse_after_the_record(ID_##called);                                                        \
      return end_change(&change, watch_leave(watched, real(__VA_ARGS__), 0));                      \
    }                                                                                              \
    struct call call;                                                                              \
    before;                                                                                        \
    begin(&call, ID_##called);                                                                     \
    int result = real(__VA_ARGS__);                                                                \
    returned(&call);                                                                               \
    if (result == MPI_SUCCESS) {                                                                   \
      accounting;                                                                                  \
    }                                                                                              \
    count_at_site(&call);                                                                          \
    accounted(&call);                                                                              \
    after;                                                                                         \
    return end_change(&change, watch_leave(watched, result, call.bytes));                          \
  }                                                                                                \
  ENTRIES(symbol, watch_##symbol, (DECLARE(__VA_ARGS__)), __VA_ARGS__))

#define PLAIN(symbol, name, accounting, ...) WRAP(symbol, name, 1, , accounting, , __VA_ARGS__)

/* Only the root's commands mean anything. In a whole test, the gate follows the launcher to what it spawns. */
#define WRAP_SPAWN(count, commands, arguments)                                                              \
  int wraps = *ranksum_gate.wrapper != '\0' && !ranksum_gate.is_whole_test && own_rank(comm) == root;       \
  struct spawn spawn = wrap_spawn(wraps ? count : 0, commands, arguments, (char *)ranksum_gate.wrapper)

#define ONE_COMMAND                        \
  WRAP_SPAWN(1, (char **)&name, &words);   \
  if (spawn.count > 0) {                   \
    name = spawn.commands[0];              \
    words = spawn.arguments[0];            \
  }

#define MANY_COMMANDS                  \
  WRAP_SPAWN(n, words, word_lists);    \
  if (spawn.count > 0) {               \
    words = spawn.commands;            \
    word_lists = spawn.arguments;      \
  }

#define COUNT int
#define DISPL int
#define CALL(name, ...) PLAIN(MPI_##name, name, __VA_ARGS__)
#define MPIX(name, ...) PLAIN(MPIX_##name, name, __VA_ARGS__)
#define DATA CALL
#define PLAN(...) CALL(__VA_ARGS__) MPIX(__VA_ARGS__)
/* Open MPI's Fortran bindings return by themselves from a wait for no requests. So none counts. */
#define WAIT(name, length, done, which, ...)                                                       \
  WRAP(MPI_##name, name, length != 0, struct handles old; remember(&old, length, request),         \
       completed(&old, request, done, which), release(&old), __VA_ARGS__)
#define SPAWN(name, wrapping, ...) WRAP(MPI_##name, name, 1, wrapping, , free_spawn(spawn), __VA_ARGS__)
#include "functions.h"

#undef COUNT
#undef DISPL
#define COUNT MPI_Count
#define DISPL MPI_Aint
#define CALL(...)
#define WAIT(...)
#define SPAWN(...)
#define DATA(name, ...) PLAIN(MPI_##name##_c, name, __VA_ARGS__)
#define MPIX(name, ...) PLAIN(MPIX_##name##_c, name, __VA_ARGS__)
#define PLAN DATA
#include "functions.h"

#define LOCAL(symbol, kind, place, frees, ending)                                \
  static int watch_##symbol(int (*real)(WORDS), WORDS) {                         \
    const long words[] = {THE_WORDS};                                            \
    struct change change = begin_change(kind, (void *)words[place - 1], frees);  \
    int result = carry_out_locally(real, &change, words);                        \
    ending;                                                                      \
    return result;                                                               \
  }                                                                              \
  ENTRY(symbol, watch_##symbol, (WORDS), THE_WORDS)                              \
  ENTRY(P##symbol, watch_##symbol, (WORDS), THE_WORDS)

#define MAKES(symbol, kind, place) IF_DECLARED(symbol)(LOCAL(symbol, kind, place, 0, end_change(&change, result)))
#define FREES(symbol, kind) LOCAL(symbol, kind, 1, 1, end_change(&change, result))
#define MAKES_TYPES(symbol, telling) \
  IF_DECLARED(symbol)(LOCAL(symbol, DATATYPE, 1, 0, if (is_followed(&change, result)) { telling; }))
#define REMOVED(symbol, kind, place) LOCAL(symbol, kind, place, 0, end_change(&change, result))
#include "constructors.h"

ENTRIES(MPI_Init, watch_Init, (int *argc, char ***argv), argc, argv)
ENTRIES(MPI_Init_thread, watch_Init_thread, (int *argc, char ***argv, int required, int *provided),
        argc, argv, required, provided)
ENTRIES(MPI_Finalize, watch_Finalize, (void))
ENTRIES(MPI_Abort, watch_Abort, (MPI_Comm comm, int code), comm, code)

#ifdef HAS_MPI_Session_init
ENTRIES(MPI_Session_init, watch_Session_init,
        (MPI_Info info, MPI_Errhandler handler, MPI_Session *session), info, handler, session)
ENTRIES(MPI_Session_finalize, watch_Session_finalize, (MPI_Session *session), session)
#endif

/* functions.h cannot name a function without parameters. */
#ifdef HAS_MPI_Buffer_flush
static int watch_Buffer_flush(int (*real)(void)) {
  if (!is_watched()) {
    return real();
  }
  struct call call;
  begin(&call, ID_Buffer_flush);
  int result = real();
  returned(&call);
  count_at_site(&call);
  accounted(&call);
  return result;
}

ENTRIES(MPI_Buffer_flush, watch_Buffer_flush, (void))
#endif

/* Other tools give the levels other meanings, so phases are only kept on request. */
#define PCONTROL(symbol)                                               \
  int symbol(const int level, ...) {                                   \
    va_list rest;                                                      \
    va_start(rest, level);                                             \
    const char *name = va_arg(rest, const char *);                     \
    va_end(rest);                                                      \
    if (is_watched() && ranksum_gate.has_phases) {                     \
      switch_phase(level, name);                                       \
      return MPI_SUCCESS;                                              \
    }                                                                  \
    static void *next;                                                 \
    int (*real)(int, ...) = next_definition(&next, #symbol);           \
    return real(level, name);                                          \
  }

PCONTROL(MPI_Pcontrol)
PCONTROL(PMPI_Pcontrol)
