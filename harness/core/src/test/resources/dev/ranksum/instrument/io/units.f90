program units
  real(8) :: field(40000) = 1
  integer :: i
  open(10, file='data-text', status='replace')
  do i = 1, 500
    write(10, *) i, field(i)
  end do
  close(10)
  open(11, file='data-field', form='unformatted', status='replace')
  write(11) field
  rewind(11)
  read(11) field
  print *, field(1)
end program
