/* What the safety check watches beside the probe's functions, in the form of functions.h. */
CALL(Abort, , comm, n)
CALL(Comm_rank, , comm, flag)
CALL(Comm_size, , comm, flag)
