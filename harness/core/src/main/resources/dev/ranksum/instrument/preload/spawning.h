/* Puts the wrapper before the commands of MPI_Comm_spawn. In a whole test, the launcher itself is followed. */

#include "commands.h"

/* Python loads its MPI outside the global scope. */
static void *next_of_mpi(const char *symbol) {
  void *found = dlsym(RTLD_NEXT, symbol);
  for (const struct link_map *object = _r_debug.r_map; found == NULL && object != NULL; object = object->l_next) {
    void *library = starts_with(name_of(object->l_name), "libmpi") ? dlopen(object->l_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    found = library != NULL ? dlsym(library, symbol) : NULL;
  }
  return found;
}

/* Each argument of the two functions is an integer or a pointer. */
#define SPAWN_WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i

/* Only the root's commands mean anything. Another instrument may have wrapped them already. */
static struct spawn wrapped(int count, char **commands, char ***arguments, int root, long comm) {
  int (*rank_in)(long, int *) = next_of_mpi("PMPI_Comm_rank");
  int rank;
  int wraps = is_counted && *wrapper != '\0' && *setting("RANKSUM_WHOLE_TEST") == '\0' && rank_in != NULL &&
              rank_in(comm, &rank) == 0 && rank == root && count > 0 &&
              !(arguments != NULL && any_mentions(arguments[0], wrapper));
  return wrap_spawn(wraps ? count : 0, commands, arguments, (char *)wrapper);
}

static int spawn_for_mpi(const char *symbol, int is_multiple, SPAWN_WORDS) {
  char *command = (char *)a;
  char **words = (char **)b;
  is_busy++;
  int (*real)(SPAWN_WORDS) = next_of_mpi(symbol);
  struct spawn spawn = is_multiple ? wrapped(a, (char **)b, (char ***)c, f, g) : wrapped(1, &command, &words, e, f);
  is_busy--;
  if (real == NULL) {
    dprintf(STDERR_FILENO, "%s: undefined symbol: %s\n", program_invocation_name, symbol);
    _exit(127);
  } else if (spawn.count > 0 && is_multiple) {
    b = (long)spawn.commands;
    c = (long)spawn.arguments;
  } else if (spawn.count > 0) {
    a = (long)spawn.commands[0];
    b = (long)spawn.arguments[0];
  }
  int result = real(a, b, c, d, e, f, g, h, i);
  free_spawn(spawn);
  return result;
}

#define SPAWNS_FOR_MPI(symbol, is_multiple)                                 \
  int symbol(SPAWN_WORDS) {                                                 \
    return spawn_for_mpi(#symbol, is_multiple, a, b, c, d, e, f, g, h, i);  \
  }

SPAWNS_FOR_MPI(MPI_Comm_spawn, 0)
SPAWNS_FOR_MPI(PMPI_Comm_spawn, 0)
SPAWNS_FOR_MPI(MPI_Comm_spawn_multiple, 1)
SPAWNS_FOR_MPI(PMPI_Comm_spawn_multiple, 1)
