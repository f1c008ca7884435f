/* Over UCX's TCP, MPICH before 4.2 hangs in MPI_Finalize if one rank gets there while another is
 * still in an MPI call. So all leave their last call, and then wait without making progress. */
static void leave_together(MPI_Comm comm) {
#if defined(MPICH_NUMVERSION) && MPICH_NUMVERSION < 40200000
  int size;
  PMPI_Comm_size(comm, &size);
  if (size > 1) {
    PMPI_Barrier(comm);
    nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
  }
#else
  (void)comm;
#endif
}
