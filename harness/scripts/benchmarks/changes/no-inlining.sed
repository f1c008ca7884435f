# a function is kept from being inlined
# blames: nothing
s/^static double relax(/static __attribute__((noinline)) double relax(/
