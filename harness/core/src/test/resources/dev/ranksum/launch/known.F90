! The calls of known.c, in the binding that F08, F90 or neither selects.
program known
#if defined(F08)
  use mpi_f08
  use, intrinsic :: iso_c_binding
  implicit none
  type(MPI_Request) :: requests(2)
  type(MPI_Comm) :: reversed
  type(MPI_Win) :: window
  type(MPI_File) :: file
  type(c_ptr) :: memory
#else
#if defined(F90)
  use mpi
  implicit none
#else
  implicit none
  include 'mpif.h'
#endif
  integer :: requests(2), reversed, window, file
  integer(MPI_ADDRESS_KIND) :: memory
#endif
#define DOUBLE MPI_DOUBLE_PRECISION
#define WORLD MPI_COMM_WORLD
  double precision :: a(1024), b(4096)
  integer :: rank, other, i, e
  logical :: done

  call MPI_Init(e)
  call MPI_Comm_rank(WORLD, rank, e)
  other = 1 - rank
  a = 0
  a(1) = rank + 1
  do i = 1, 3
    call MPI_Irecv(b, 100, DOUBLE, other, 0, WORLD, requests(1), e)
    call MPI_Isend(a, 100, DOUBLE, other, 0, WORLD, requests(2), e)
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, e)
  end do
  call MPI_Send(a, 100, DOUBLE, MPI_PROC_NULL, 0, WORLD, e)
  call MPI_Recv_init(b, 10, DOUBLE, other, 1, WORLD, requests(1), e)
  call MPI_Send_init(a, 10, DOUBLE, other, 1, WORLD, requests(2), e)
  do i = 1, 2
    call MPI_Startall(2, requests, e)
    done = .false.
    do while (.not. done)
      call MPI_Testall(2, requests, done, MPI_STATUSES_IGNORE, e)
    end do
  end do
  call MPI_Request_free(requests(1), e)
  call MPI_Request_free(requests(2), e)

  do i = 1, 5
    call MPI_Allreduce(MPI_IN_PLACE, a, 4, DOUBLE, MPI_SUM, WORLD, e)
  end do
  if (rank == 0) then
    call MPI_Gather(MPI_IN_PLACE, 999, MPI_DATATYPE_NULL, b, 2, DOUBLE, 0, WORLD, e)
  else
    call MPI_Gather(a, 2, DOUBLE, b, 999, MPI_DATATYPE_NULL, 0, WORLD, e)
  end if
  call MPI_Ibcast(a, 8, DOUBLE, 0, WORLD, requests(1), e)
  call MPI_Wait(requests(1), MPI_STATUS_IGNORE, e)
  call MPI_Comm_split(WORLD, 0, -rank, reversed, e)
  call MPI_Sendrecv(a, 1, DOUBLE, rank, 0, b, 1, DOUBLE, rank, 0, reversed, MPI_STATUS_IGNORE, e)
  call MPI_Comm_free(reversed, e)

  call MPI_Win_allocate(800_MPI_ADDRESS_KIND, 8, MPI_INFO_NULL, WORLD, memory, window, e)
  call MPI_Win_fence(0, window, e)
  call MPI_Put(a, 6, DOUBLE, other, 0_MPI_ADDRESS_KIND, 6, DOUBLE, window, e)
  call MPI_Win_fence(0, window, e)
  call MPI_Win_free(window, e)
  call MPI_File_open(WORLD, 'data', MPI_MODE_CREATE + MPI_MODE_WRONLY, MPI_INFO_NULL, file, e)
  call MPI_File_write_at_all(file, 8192_MPI_OFFSET_KIND * rank, a, 1024, DOUBLE, MPI_STATUS_IGNORE, e)
  call MPI_File_close(file, e)
  if (rank == 0) print '(a, i0)', 'answer ', nint(a(1))
  call MPI_Finalize(e)
end program
