/* The record of where a rank is, and the handlers that write one when it fails. A signal handler runs all
 * of this, perhaps on a damaged heap. So it takes no memory but the stack's, and calls the kernel itself. */

#define MOST_FRAMES 64
#define SPARE_STACK (1 << 20)

/* A runtime that uses a signal on purpose is left alone after so many. */
#define MOST_RECOVERIES 16

static char watch_folder[PATH_MAX];
static tally watched_job;
static int watched_rank, watched_ranks;
static pid_t watched_process, first_thread;
static uintptr_t top_of_the_stack;

static char *path_of(char *path, int rank, const char *kind) {
  snprintf(path, PATH_MAX + 64, "%s/%llx-%d.%s", watch_folder, watched_job, rank, kind);
  return path;
}

static int create(const char *kind) {
  char path[PATH_MAX + 64];
  return syscall(SYS_openat, AT_FDCWD, path_of(path, watched_rank, kind), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

static void withdraw(const char *kind) {
  char path[PATH_MAX + 64];
  unlink(path_of(path, watched_rank, kind));
}

static __attribute__((format(printf, 2, 3))) void put(int file, const char *format, ...) {
  char line[PATH_MAX + 64];
  va_list rest;
  va_start(rest, format);
  int length = vsnprintf(line, sizeof line, format, rest);
  va_end(rest);
  syscall(SYS_write, file, line, length < (int)sizeof line ? length : (int)sizeof line - 1);
}

struct stack {
  int count;
  /* The frame that a signal interrupted, and its stack pointer. The frames before it are the handler's. */
  int interrupted;
  uintptr_t pointer;
  uintptr_t instructions[MOST_FRAMES];
};

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument) {
  struct stack *stack = argument;
  int is_exact;
  uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
  if (is_exact && stack->pointer == 0) {
    stack->interrupted = stack->count;
    stack->pointer = _Unwind_GetCFA(context);
  }
  /* A return address may belong to the next line. */
  stack->instructions[stack->count++] = address - !is_exact;
  return stack->count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Where to go on if a damaged stack leads astray. */
static __thread __attribute__((tls_model("initial-exec"))) sigjmp_buf *way_back;

static void walk(struct stack *stack) {
  sigjmp_buf here;
  sigset_t faults, before;
  sigemptyset(&faults);
  sigaddset(&faults, SIGSEGV);
  sigaddset(&faults, SIGBUS);
  pthread_sigmask(SIG_UNBLOCK, &faults, &before);
  if (sigsetjmp(here, 0) == 0) {
    way_back = &here;
    _Unwind_Backtrace(add_frame, stack);
  }
  way_back = NULL;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

struct frame_to_put {
  int file;
  uintptr_t instruction;
};

static int put_if_within(struct dl_phdr_info *object, size_t size, void *argument) {
  const struct frame_to_put *frame = argument;
  uintptr_t address = frame->instruction - object->dlpi_addr;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
    if (part->p_type == PT_LOAD && address - part->p_vaddr < part->p_memsz) {
      char real[PATH_MAX];
      /* The loader has no name for the executable. */
      const char *name = *object->dlpi_name != '\0' ? object->dlpi_name : "/proc/self/exe";
      name = realpath(name, real) != NULL ? real : name;
      put(frame->file, "frame %llx %.*s\n", (tally)address, (int)strcspn(name, "\r\n"), name);
      return 1;
    }
  }
  return 0;
}

/* What Python's faulthandler calls. Python 3.13 hides it. */
extern __attribute__((weak)) void _Py_DumpTraceback(int file, void *thread);
extern __attribute__((weak)) void *PyGILState_GetThisThreadState(void);
extern __attribute__((weak)) int Py_IsInitialized(void);

static int runs_python(void) {
  return Py_IsInitialized != NULL && Py_IsInitialized() && PyGILState_GetThisThreadState() != NULL;
}

static void put_stack(int file, const struct stack *stack) {
  for (int i = stack->interrupted; i < stack->count; i++) {
    dl_iterate_phdr(put_if_within, &(struct frame_to_put){file, stack->instructions[i]});
  }
  if (runs_python() && _Py_DumpTraceback != NULL) {
    _Py_DumpTraceback(file, PyGILState_GetThisThreadState());
  }
}

/* To flush it could block, and would change what a test prints. */
static void copy_unwritten_output(void) {
#ifdef __GLIBC__
  if (stdout->_IO_write_ptr > stdout->_IO_write_base && stdout->_mode < 0) {
    int file = create("out");
    syscall(SYS_write, file, stdout->_IO_write_base, stdout->_IO_write_ptr - stdout->_IO_write_base);
    syscall(SYS_close, file);
  }
#endif
}

static int start_a_record(const char *kind, const char *event) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  int file = create(kind);
  put(file, "rank %d of %d at %lld%06ld %s\n", watched_rank, watched_ranks, (long long)time.tv_sec, time.tv_nsec / 1000, event);
  return file;
}

static void withdraw_failure(void) {
  failed_thread = 0;
  withdraw("failed");
  withdraw("out");
}

/* A rank that calls MPI again has recovered, unless it does so in the signal's handler. */
static void note_a_recovery(void) {
  stack_t spare;
  if (sigaltstack(NULL, &spare) != 0 || (spare.ss_flags & SS_ONSTACK) == 0) {
    withdraw_failure();
  }
}

/* Only a process's first failure counts, since a handler may go on to abort or to exit. */
static int record_failure(const char *event, int code, const struct stack *stack) {
  char line[64];
  pid_t nobody = 0;
  if (watch_stage == UNWATCHED || getpid() != watched_process ||
      !__atomic_compare_exchange_n(&failed_thread, &nobody, syscall(SYS_gettid), 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
    return 0;
  }
  snprintf(line, sizeof line, "%s %d", event, code);
  int file = start_a_record("failed", line);
  /* An exit from a signal's handler has nothing to do with the call that the signal interrupted. */
  int is_an_exit = strcmp(event, "exit") == 0;
  if (this_caller != NULL && this_caller->depth > 0 && !(is_an_exit && stack->pointer != 0)) {
    put(file, "in MPI_%s\n", this_caller->meaning->name);
#ifdef OPEN_MPI
    /* It exits with the class of the error, and may lose its own message. */
    char error[MPI_MAX_ERROR_STRING];
    if (is_an_exit && code > 0 && code <= MPI_ERR_WIN && PMPI_Error_string(code, error, &(int){0}) == MPI_SUCCESS) {
      put(file, "error %.*s\n", (int)strcspn(error, ":\n"), error);
    }
#endif
  }
  put_stack(file, stack);
  syscall(SYS_close, file);
  return 1;
}

/* For an event that is no signal. */
static int record_failure_here(const char *event, int code) {
  struct stack stack = {0};
  if (watch_stage == UNWATCHED || getpid() != watched_process) {
    return 0;
  }
  walk(&stack);
  return record_failure(event, code, &stack);
}

static const struct {
  int number;
  const char *name;
} fatal_signals[] = {{SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},
                     {SIGILL, "SIGILL"},   {SIGABRT, "SIGABRT"}, {SIGTRAP, "SIGTRAP"}};

static struct sigaction former_actions[NSIG];

/* A call through a wrong pointer has no frame. Its caller is found by taking the call back. */
static void walk_from(struct stack *stack, const siginfo_t *facts, ucontext_t *context) {
#ifdef __x86_64__
  greg_t *registers = context->uc_mcontext.gregs;
  if (facts->si_signo == SIGSEGV && facts->si_code > 0 && (greg_t)facts->si_addr == registers[REG_RIP] &&
      registers[REG_RIP] < 4096) {
    registers[REG_RIP] = *(greg_t *)registers[REG_RSP] - 1;
    registers[REG_RSP] += sizeof(greg_t);
    walk(stack);
    registers[REG_RSP] -= sizeof(greg_t);
    registers[REG_RIP] = (greg_t)facts->si_addr;
    return;
  }
#endif
  walk(stack);
}

static int record_signal(const siginfo_t *facts, void *context) {
  struct stack stack = {0};
  size_t which = 0;
  while (fatal_signals[which].number != facts->si_signo) {
    which++;
  }
  walk_from(&stack, facts, context);
  uintptr_t address = (uintptr_t)facts->si_addr;
  int overflows = facts->si_signo == SIGSEGV && facts->si_code > 0 && syscall(SYS_gettid) == first_thread &&
                  stack.pointer != 0 && address + (64 << 10) >= stack.pointer && address < top_of_the_stack;
  int is_recorded = record_failure(overflows ? "overflow" : fatal_signals[which].name, facts->si_signo, &stack);
  if (is_recorded) {
    copy_unwritten_output();
  }
  return is_recorded;
}

/* The record comes first, since the former handler may never return. If it mends the fault, the record goes. */
static void on_fatal_signal(int number, siginfo_t *facts, void *context) {
  static int counts[NSIG];
  int error = errno;
  if (way_back != NULL) {
    siglongjmp(*way_back, 1);
  }
  struct sigaction former = former_actions[number];
  struct sigaction standard = {.sa_handler = SIG_DFL};
  int is_recorded = counts[number]++ < MOST_RECOVERIES && record_signal(facts, context);
  errno = error;
  if (former.sa_handler == SIG_DFL || (former.sa_flags & SA_RESETHAND) != 0) {
    sigaction(number, &standard, NULL);
  }
  if (former.sa_handler == SIG_DFL) {
    raise(number);
    return;
  }
  if ((former.sa_flags & SA_SIGINFO) != 0) {
    former.sa_sigaction(number, facts, context);
  } else {
    former.sa_handler(number);
  }
  if (is_recorded && number != SIGABRT && sigaction(number, NULL, &standard) == 0 && standard.sa_handler != SIG_DFL) {
    withdraw_failure();
    errno = error;
  }
}

static void catch_fatal_signals(void) {
  struct stack unused = {0};
  stack_t spare;
  /* The unwinder sets itself up on its first walk. */
  walk(&unused);
  top_of_the_stack = (uintptr_t)&unused;
  if (sigaltstack(NULL, &spare) == 0 && (spare.ss_flags & SS_DISABLE) != 0) {
    spare = (stack_t){.ss_sp = mmap(NULL, SPARE_STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                      .ss_size = SPARE_STACK};
    if (spare.ss_sp != MAP_FAILED) {
      sigaltstack(&spare, NULL);
    }
  }
  for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
    int number = fatal_signals[i].number;
    if (sigaction(number, NULL, &former_actions[number]) == 0 && former_actions[number].sa_handler != SIG_IGN) {
      struct sigaction own = former_actions[number];
      own.sa_sigaction = on_fatal_signal;
      own.sa_flags = (own.sa_flags & ~SA_RESETHAND) | SA_SIGINFO | SA_ONSTACK;
      sigaction(number, &own, NULL);
    }
  }
}
