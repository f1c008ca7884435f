/* Memcheck's part of follow.c. */

#define WATCHES_SHELLS 0

/* These keep their own account of memory, in a place that Valgrind needs. */
static const char *const sanitizers[][2] = {
    {"__asan_init", "AddressSanitizer"}, {"__msan_init", "MemorySanitizer"}, {"__tsan_init", "ThreadSanitizer"}};

/* Returns whether the program can be checked. If not, its record says why, and it runs without Valgrind. */
static int describe_for_the_tool(FILE *record, enum kind kind, const char *executable, struct contents file) {
  for (size_t i = 0; i < sizeof sanitizers / sizeof *sanitizers; i++) {
    if (mentions(section_of(file, ".dynstr"), sanitizers[i][0]) || mentions(section_of(file, ".strtab"), sanitizers[i][0])) {
      fprintf(record, "sanitizer %s\n", sanitizers[i][1]);
      return 0;
    }
  }
  /* Valgrind replaces malloc by preloading a library. */
  if (header_of(file) != NULL && !is_dynamic(file)) {
    fputs("linked statically\n", record);
    return 0;
  }
  return 1;
}

static int needs_the_library(struct contents file) {
  return 0;
}

static void prepare_for_the_tool(const char *built, const char *executable, int gets_the_library) {
  /* Memcheck sees only what its own process writes. Data that another rank or a network card has put there would
   * stay uninitialised. So MPI must copy each message itself, from a socket or from memory that one rank writes. */
  setenv("OMPI_MCA_pml", "ob1", 0);
  setenv("OMPI_MCA_btl", "^openib,ofi,uct,ugni,usnic", 0);
  setenv("OMPI_MCA_btl_vader_single_copy_mechanism", "none", 1);
  setenv("OMPI_MCA_smsc", "^cma,knem,xpmem", 1);
  /* Open MPI 4 then needs its windows over messages, which Debian turns off. */
  setenv("OMPI_MCA_osc", "^ucx", 0);
  setenv("UCX_TLS", "self,posix,sysv,tcp", 0);
  /* UCX would else take TCP for large messages within a node. MPICH before 4.2 then often hangs in MPI_Finalize. */
  setenv("UCX_TCP_PUT_ENABLE", "n", 0);
  setenv("FI_SHM_DISABLE_CMA", "1", 1);
  setenv("MPIR_CVAR_CH4_CMA_ENABLE", "0", 1);
  setenv("MPIR_CVAR_CH4_XPMEM_ENABLE", "0", 1);
  setenv("MPIR_CVAR_DEVICE_COLLECTIVES", "none", 1);

  /* Python's own allocator reads beside its blocks, and hides their ends. */
  setenv("PYTHONMALLOC", "malloc", 1);
}

static char **add_options_of_the_tool(char **next, const struct launch *launch, const char *id, int starts_at_once) {
  /* The forks share one log. Where a fork gets a log of its own, Valgrind 3.19 lets it write into its parent's XML. */
  *next++ = file_option("--log-file", launch, id, text("%d.log", (int)getpid()));
  *next++ = file_option("--xml-file", launch, id, "%p.xml");
  return next;
}
