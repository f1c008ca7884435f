# rank 0 takes 6 % more rows
# blames: busiest
s|^      .rows = cells / ranks + (rank < cells % ranks),$|      .rows = cells / ranks + (rank == 0 ? 1 : -1) * (cells * 3 / 100),|
