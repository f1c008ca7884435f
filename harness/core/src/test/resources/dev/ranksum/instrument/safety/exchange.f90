! Both ranks send first, twice, so that the second round finds its sites the quick way.
program exchange
  use mpi_f08
  implicit none
  integer :: rank, round, a, b
  real :: c
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  a = rank
  do round = 1, 2
    call MPI_Send(a, 1, MPI_INTEGER, 1 - rank, 0, MPI_COMM_WORLD) ! /* one */
    call MPI_Recv(b, 1, MPI_INTEGER, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
    call MPI_Send(a, 1, MPI_INTEGER, 1 - rank, 0, MPI_COMM_WORLD) ! /* two */
    call MPI_Recv(c, 1, MPI_REAL, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE) ! /* real */
  end do
  call MPI_Allreduce(MPI_IN_PLACE, a, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD)
  call MPI_Finalize()
end program
