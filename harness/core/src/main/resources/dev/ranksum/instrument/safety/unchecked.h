/* The log of the critical path checks nothing, and steers no wildcard. This stands in for the parts that do. */

#include "host.h"

static struct host host;
__attribute__((visibility("hidden"))) struct gate ranksum_gate;

/* As in a whole test, the ranks do not meet, since one without this library would never come. */
void ranksum_serve(const struct host *given) {
  host = *given;
  ranksum_gate = (struct gate){
      .is_whole_test = 1, .ticket = "", .lineage = "", .next_definition = host.next_definition, .miss = host.miss};
}

/* Only a call that the program has made itself uses the simulated caches. */
#define PASS_ON(is_the_programs, call)               \
  ({                                                 \
    int used = host.use_the_caches(is_the_programs); \
    int passed = call;                               \
    host.use_the_caches(used);                       \
    passed;                                          \
  })

#define NOTHING ((void)0)

/* The library is unloaded when MPI ends. */
#define on_exit(...) NOTHING

#define WATCH_ENTER(...) NOTHING
#define watch_leave(caller, result, bytes) (result)
#define watch_before_init() NOTHING
#define watch_start(folder) NOTHING
#define watch_give_up() NOTHING
#define watch_ending() NOTHING
#define watch_ended() NOTHING
#define watch_abort(code) NOTHING
#define watch_sudden_exit(code) NOTHING

struct buffer {
  char unused;
};

#define UNCHECKED (-1)
#define watch_buffer(...) NOTHING
#define release_buffer(...) NOTHING

#define seat NULL
#define learn_the_order() NOTHING
#define name_the_seat() NOTHING
#define leave_the_seat() NOTHING
#define stop_steering(...) NOTHING
