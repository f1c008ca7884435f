/* A Valgrind tool that counts instructions by address and by call, simulates caches, and keeps a clock for each thread.
 *
 * It is linked with Valgrind's core and has no C library. The core runs one thread at a time, so nothing here
 * needs a lock. */
#include "pub_tool_basics.h"
#include "pub_tool_vki.h"
#include "pub_tool_clreq.h"
#include "pub_tool_debuginfo.h"
#include "pub_tool_deduppoolalloc.h"
#include "pub_tool_libcassert.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_machine.h"
#include "pub_tool_mallocfree.h"
#include "pub_tool_options.h"
#include "pub_tool_oset.h"
#include "pub_tool_seqmatch.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_tooliface.h"
#include "pub_tool_vkiscnums.h"
#include "pub_tool_xarray.h"

#if VG_WORDSIZE != 8
#error The work counter needs a 64-bit machine.
#endif

#define NAME "ranksum"

static const HChar *file_pattern = "ranksum.%p.out";
static Bool simulates_caches = True;
static Bool counts_at_once = True;
static Bool counts_getenv = True;

/* Each part builds on those before it. */
#include "requests.h"
#include "code.h"
#include "threads.h"
#include "caches.h"
#include "stacks.h"
#include "translation.h"
#include "output.h"
#include "shortcuts.h"

static Bool answer(ThreadId thread, UWord *request, UWord *result) {
  if (!VG_IS_TOOL_USERREQ('R', 'S', request[0])) {
    return False;
  }
  switch_to(thread);
  *result = 0;
  switch (request[0]) {
    case SET_THE_STATE:
      set_the_state(request[1]);
      return True;
    case READ_THE_CLOCK:
      *result = now.cost.instructions + now.surcharge;
      return True;
    case READ_THE_ATOMICS:
      *result = now.atomics;
      return True;
    case READ_THE_SURCHARGES:
      *result = surcharge_of_the_ended;
      for (ThreadId id = 1; id < VG_N_THREADS; id++) {
        *result += thread_of(id)->surcharge;
      }
      return True;
    case READ_THE_COST:
      *(struct cost *)request[1] = now.cost;
      return True;
    case FORGET_THE_COSTS:
      forget_the_costs();
      now.cost = (struct cost){0};
      now.surcharge = now.atomics = 0;
      restart_the_frames();
      return True;
    case END_THE_PART:
      write_a_part("Client Request: ", (const HChar *)request[1]);
      return True;
    default:
      return False;
  }
}

static Bool is_an_exec(UInt call) {
  return call == __NR_execve || call == __NR_execveat;
}

static void before_a_system_call(ThreadId thread, UInt call, UWord *arguments, UInt count) {
  if (is_an_exec(call)) {
    write_a_part("", "execve");
  }
}

/* The file must not look whole while the process goes on. */
static void after_a_system_call(ThreadId thread, UInt call, UWord *arguments, UInt count, SysRes result) {
  if (is_an_exec(call)) {
    write_a_part("", "a failed exec");
  }
}

static void in_a_fork(ThreadId thread) {
  forget_the_costs();
  forget_the_file();
}

static void finish(Int exit_code) {
  write_a_part("", "Program termination");
}

static Bool read_an_option(const HChar *option) {
  return VG_STR_CLO(option, "--counts-file", file_pattern) || VG_BOOL_CLO(option, "--caches", simulates_caches) ||
         VG_BOOL_CLO(option, "--count-at-once", counts_at_once) || VG_BOOL_CLO(option, "--count-getenv", counts_getenv);
}

static void print_the_options(void) {
  VG_(printf)("    --counts-file=FILE --caches=yes|no --count-at-once=yes|no --count-getenv=yes|no\n");
}

static void prepare(void) {
  /* To chase a branch, VEX may run instructions that the program would have skipped. */
  VG_(clo_vex_control).guest_chase = False;
  VG_(clo_vex_control).iropt_register_updates_default = VG_(clo_px_file_backed) = VexRegUpdSpAtMemAccess;
  /* Addresses are looked up at the end, when their library may have been unloaded. */
  VG_(clo_keep_debuginfo) = True;
  prepare_the_threads(counts_at_once ? COUNTED : UNSEEN);
  entries = VG_(OSetWord_Create)(VG_(malloc), NAME, VG_(free));
}

static void introduce(void) {
  VG_(details_name)(NAME);
  VG_(details_version)(NULL);
  VG_(details_description)("the work counter");
  VG_(details_copyright_author)("A part of Ranksum.");
  VG_(details_bug_reports_to)("Ranksum's maintainers");
  VG_(details_avg_translation_sizeB)(300);
  VG_(basic_tool_funcs)(prepare, translate, finish);
  VG_(needs_command_line_options)(read_an_option, print_the_options, print_the_options);
  VG_(needs_client_requests)(answer);
  VG_(needs_syscall_wrapper)(before_a_system_call, after_a_system_call);
  VG_(track_start_client_code)(before_a_thread_runs);
  VG_(track_pre_thread_ll_create)(before_a_new_thread);
  VG_(atfork)(NULL, NULL, in_a_fork);
}

VG_DETERMINE_INTERFACE_VERSION(introduce)
