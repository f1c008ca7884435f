/* FUNCTION(name) for each function that is watched. */
#define CALL(name, ...) FUNCTION(name)
#define DATA CALL
#define PLAN CALL
#define MPIX CALL
#define WAIT CALL
#define SPAWN CALL
FUNCTION(Init)
FUNCTION(Init_thread)
FUNCTION(Finalize)
FUNCTION(Session_init)
FUNCTION(Abort)
#include "more.h"
#include "functions.h"
#undef FUNCTION
