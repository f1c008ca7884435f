/* Logs what the threads of OpenMP do, for a model of their teams. Each part builds on those before it. */

#include <sched.h>

#ifndef __GLIBC__
#include "../dynamic.h"
#endif

#include "events.h"
#include "strands.h"
#include "imports.h"
#include "regions.h"
#include "locks.h"
#include "gcc.h"
#include "llvm.h"
