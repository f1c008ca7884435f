! Gives MPI callbacks through the old and the new binding, and then has callbacks.c give its own.
module turns
  interface
    subroutine f_operator() bind(c)
    end subroutine
    subroutine f_handler() bind(c)
    end subroutine
    subroutine f_copy() bind(c)
    end subroutine
    subroutine f_query() bind(c)
    end subroutine
    subroutine f08_operator() bind(c)
    end subroutine
    subroutine f08_handler() bind(c)
    end subroutine
    subroutine f08_copy() bind(c)
    end subroutine
    subroutine on_one_rank() bind(c)
    end subroutine
    subroutine on_both_ranks(rank) bind(c)
      use iso_c_binding
      integer(c_int), value :: rank
    end subroutine
  end interface
end module

module old
  use mpi
  use turns
  private
  public :: old_binding
contains
  subroutine add(in, out, length, type)
    integer :: in(*), out(*), length, type
    call f_operator()
  end subroutine

  subroutine handle(comm, code)
    integer :: comm, code
    call f_handler()
  end subroutine

  subroutine copy(comm, key, extra, in, out, keep, error)
    integer :: comm, key, error
    integer(MPI_ADDRESS_KIND) :: extra, in, out
    logical :: keep
    call f_copy()
    keep = .false.
    error = 0
  end subroutine

  subroutine query(extra, status, error)
    integer(MPI_ADDRESS_KIND) :: extra
    integer :: status(MPI_STATUS_SIZE), error
    call f_query()
    error = 0
  end subroutine

  subroutine release(extra, error)
    integer(MPI_ADDRESS_KIND) :: extra
    integer :: error
    error = 0
  end subroutine

  subroutine old_binding(rank)
    integer :: rank, op, out, comm, other, key, handler, request, error, status(MPI_STATUS_SIZE)
    integer(MPI_ADDRESS_KIND) :: extra = 0
    call MPI_Op_create(add, .true., op, error)
    call MPI_Reduce(rank, out, 1, MPI_INTEGER, op, 0, MPI_COMM_WORLD, error)
    if (rank /= 0) return
    call MPI_Comm_dup(MPI_COMM_SELF, comm, error)
    call MPI_Comm_create_keyval(copy, MPI_COMM_NULL_DELETE_FN, key, extra, error)
    call MPI_Comm_set_attr(comm, key, extra, error)
    call MPI_Comm_dup(comm, other, error)
    call MPI_Grequest_start(query, release, release, extra, request, error)
    call MPI_Grequest_complete(request, error)
    call MPI_Wait(request, status, error)
    call MPI_Comm_create_errhandler(handle, handler, error)
    call MPI_Comm_set_errhandler(comm, handler, error)
    call MPI_Send(rank, 1, MPI_INTEGER, 99, 0, comm, error)
  end subroutine
end module

module new
  use iso_c_binding
  use mpi_f08
  use turns
contains
  subroutine add(in, out, length, type)
    type(c_ptr), value :: in, out
    integer :: length
    type(MPI_Datatype) :: type
    call f08_operator()
  end subroutine

  subroutine handle(comm, code)
    type(MPI_Comm) :: comm
    integer :: code
    call f08_handler()
  end subroutine

  subroutine copy(comm, key, extra, in, out, keep, error)
    type(MPI_Comm) :: comm
    integer :: key, error
    integer(MPI_ADDRESS_KIND) :: extra, in, out
    logical :: keep
    call f08_copy()
    keep = .false.
    error = 0
  end subroutine

  subroutine new_binding(rank)
    integer :: rank, out, key, error
    integer(MPI_ADDRESS_KIND) :: extra = 0
    type(MPI_Op) :: op
    type(MPI_Comm) :: comm, other
    type(MPI_Errhandler) :: handler
    call MPI_Op_create(add, .true., op)
    call MPI_Reduce(rank, out, 1, MPI_INTEGER, op, 0, MPI_COMM_WORLD)
    if (rank /= 0) return
    call MPI_Comm_dup(MPI_COMM_SELF, comm)
    call MPI_Comm_create_keyval(copy, MPI_COMM_NULL_DELETE_FN, key, extra)
    call MPI_Comm_set_attr(comm, key, extra)
    call MPI_Comm_dup(comm, other)
    call MPI_Comm_create_errhandler(handle, handler)
    call MPI_Comm_set_errhandler(comm, handler)
    call MPI_Send(rank, 1, MPI_INTEGER, 99, 0, comm, error)
  end subroutine
end module

program callbacks
  use old
  use new
  integer :: rank
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call old_binding(rank)
  call new_binding(rank)
  call on_both_ranks(rank)
  if (rank == 0) call on_one_rank()
  call MPI_Barrier(MPI_COMM_WORLD)
  call MPI_Finalize()
end program
