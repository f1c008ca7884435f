/* A user's own tool. It does not refuse Kokkos's fences around each kernel. */
#include <stdint.h>
#include <stdio.h>

static int kernels;

void kokkosp_begin_parallel_for(const char *label, uint32_t device, uint64_t *id) {
  kernels++;
}

void kokkosp_finalize_library(void) {
  printf("the timer saw %d kernels\n", kernels);
}
