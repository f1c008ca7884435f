! One call, in the binding that F08, F90 or neither selects.
subroutine wait_for_all()
#if defined(F08)
  use mpi_f08
#elif defined(F90)
  use mpi
#else
  include 'mpif.h'
#endif
  integer :: e
#ifdef EXTRA
  call MPI_Barrier(MPI_COMM_WORLD, e)
#endif
end subroutine

program sites
  use mpi
  integer :: e
  call MPI_Init(e)
  call MPI_Barrier(MPI_COMM_SELF, e)
  call wait_for_all()
  call MPI_Finalize(e)
end program
