# a new function looks for the hottest cell every 10 steps
# blames: hottest
s/^static double sum_over_ranks(/static double hottest(const struct strip *strip) {\n  double most = 0;\n  for (int i = 0; i < strip->rows * strip->width; i++) most = strip->now[i] > most ? strip->now[i] : most;\n  return most;\n}\n\n&/
/^    double change = relax(&strip);$/a\
    if (step % 10 == 0 \&\& hottest(\&strip) > 1e9) abort();
