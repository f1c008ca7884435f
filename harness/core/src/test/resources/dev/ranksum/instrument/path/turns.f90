! Each rank works when the one before it has.
program turns
  use mpi_f08
  implicit none
  integer :: rank, ranks, token, i
  integer, volatile :: sum
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  if (rank > 0) call MPI_Recv(token, 1, MPI_INTEGER, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
  do i = 1, 2000000
    sum = i
  end do
  if (rank < ranks - 1) call MPI_Send(rank, 1, MPI_INTEGER, rank + 1, 0, MPI_COMM_WORLD)
  call MPI_Finalize()
end program
