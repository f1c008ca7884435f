# each halo row is searched for bad values
# blames: exchange_halos
/^    MPI_Waitall(count, requests, statuses);$/a\
    for (int i = 0; i < 10 * strip->width; i++) if (row(strip, strip->now, i % 2)[i / 10] > 1e9) abort();
