# the field is copied where its pointers were swapped
# blames: memcpy
s/^#include <stdlib.h>$/&\n#include <string.h>/
/^  double \*old = strip->now;$/d
/^  strip->next = old;$/d
s/^  strip->now = strip->next;$/  memcpy(strip->now, strip->next, sizeof(double) * strip->width * (strip->rows + 2));/
