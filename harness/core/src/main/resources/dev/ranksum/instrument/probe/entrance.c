/* The gate, with the local functions that make and free handles. */
#include "gate.c"

#define MAKES(function, ...) ENTRY(function) ENTRY(P##function)
#define FREES MAKES
#define MAKES_TYPES MAKES
#define REMOVED MAKES
#include "constructors.h"
