# a volatile sum keeps the loop from being vectorised
# blames: relax
s/^  double change = 0;$/  volatile double change = 0;/
