/* What an MPI declares. Open MPI keeps its extensions in a header of their own. */
#include <mpi.h>
#if defined(OPEN_MPI) && __has_include(<mpi-ext.h>)
#include <mpi-ext.h>
#endif
