# a function is renamed
# blames: nothing
s/relax/jacobi_step/
