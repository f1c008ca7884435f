/* What the safety check watches beside the gate's functions, in the form of functions.h. They only
 * matter before MPI_Init and after MPI_Finalize. */
CALL(Comm_rank, , comm, flag)
CALL(Comm_size, , comm, flag)
