! The calls of edges.c, in the binding that F08, F90 or neither selects.
program edges
#if defined(F08)
  use mpi_f08
  implicit none
  type(MPI_Request) :: requests(2)
  type(MPI_Message) :: message
  type(MPI_Win) :: window
  type(MPI_Comm) :: comm
  type(MPI_Group) :: group
  type(MPI_Datatype) :: datatype
  type(MPI_Op) :: op
  type(MPI_Info) :: info
  procedure(MPI_User_function) :: add
#else
#if defined(F90)
  use mpi
  implicit none
#else
  implicit none
  include 'mpif.h'
#endif
  integer :: requests(2), message, window, comm, group, datatype, op, info
  external add
#endif
#define DOUBLE MPI_DOUBLE_PRECISION
#define WORLD MPI_COMM_WORLD
#define NOBODY MPI_PROC_NULL
#define NO_STATUS MPI_STATUS_IGNORE
  double precision :: a(4) = 0, b(4)
  integer :: zeros(2) = 0, places(2), rank, index, e
  logical :: flag

  call MPI_Init(e)
  call MPI_Comm_rank(WORLD, rank, e)
  requests = MPI_REQUEST_NULL

  call MPI_Waitall(0, requests, MPI_STATUSES_IGNORE, e)
  call MPI_Waitany(0, requests, index, NO_STATUS, e)
  call MPI_Waitsome(0, requests, index, places, MPI_STATUSES_IGNORE, e)
  call MPI_Testall(0, requests, flag, MPI_STATUSES_IGNORE, e)
  call MPI_Startall(0, requests, e)
  call MPI_Wait(requests(1), NO_STATUS, e)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, e)
  call MPI_Waitany(2, requests, index, NO_STATUS, e)

  call MPI_Isend(a, 4, DOUBLE, NOBODY, 0, WORLD, requests(1), e)
  call MPI_Irecv(b, 4, DOUBLE, NOBODY, 0, WORLD, requests(2), e)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, e)
  call MPI_Sendrecv(a, 4, DOUBLE, NOBODY, 0, &
                    b, 4, DOUBLE, NOBODY, 0, WORLD, NO_STATUS, e)
  call MPI_Probe(NOBODY, 0, WORLD, NO_STATUS, e)
  call MPI_Mprobe(NOBODY, 0, WORLD, message, NO_STATUS, e)
  call MPI_Mrecv(b, 0, DOUBLE, message, NO_STATUS, e)
  call MPI_Send_init(a, 4, DOUBLE, NOBODY, 0, WORLD, requests(1), e)
  call MPI_Start(requests(1), e)
  call MPI_Wait(requests(1), NO_STATUS, e)
  call MPI_Request_free(requests(1), e)

  call MPI_Sendrecv(a, 0, DOUBLE, 1 - rank, 0, &
                    b, 0, DOUBLE, 1 - rank, 0, WORLD, NO_STATUS, e)
  call MPI_Bcast(a, 0, DOUBLE, 0, WORLD, e)
  call MPI_Allreduce(a, b, 0, DOUBLE, MPI_SUM, WORLD, e)
  call MPI_Alltoallv(a, zeros, zeros, DOUBLE, b, zeros, zeros, DOUBLE, WORLD, e)
  call MPI_Igather(a, 0, DOUBLE, b, 0, DOUBLE, 0, WORLD, requests(1), e)
  call MPI_Wait(requests(1), NO_STATUS, e)

  call MPI_Win_create(a, 32_MPI_ADDRESS_KIND, 8, MPI_INFO_NULL, WORLD, window, e)
  call MPI_Win_fence(0, window, e)
  call MPI_Put(b, 4, DOUBLE, NOBODY, 0_MPI_ADDRESS_KIND, 4, DOUBLE, window, e)
  call MPI_Win_fence(0, window, e)
  call MPI_Win_free(window, e)

  do index = 1, 2
    call MPI_Comm_dup(WORLD, comm, e)
    call MPI_Comm_group(WORLD, group, e)
#if defined(F77)
    call MPI_Type_hvector(1, 1, 8, DOUBLE, datatype, e)
#else
    call MPI_Type_create_hvector(1, 1, 8_MPI_ADDRESS_KIND, DOUBLE, datatype, e)
#endif
    call MPI_Op_create(add, .true., op, e)
    call MPI_Info_create(info, e)
  end do
  call MPI_Comm_free(comm, e)
  call MPI_Group_free(group, e)
  call MPI_Type_free(datatype, e)
  call MPI_Op_free(op, e)
  call MPI_Info_free(info, e)
  call MPI_Finalize(e)
end program

! It is never applied.
subroutine add()
end subroutine
