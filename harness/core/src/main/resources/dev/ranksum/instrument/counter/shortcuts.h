/* Work of Valgrind's core that the counter does not need, and that takes a third of a program's start.
 * The linker sends the core's calls here. Where it cannot, the start is only slower. */

/* VEX checks the types of each block several times. */
void __wrap_sanityCheckIRSB(void) {}

#ifdef CAN_SKIP_LINES

/* The core's function takes the sections of an object, whose number differs between versions. This passes more than any has. */
#define EIGHT(X, n) X(n##0), X(n##1), X(n##2), X(n##3), X(n##4), X(n##5), X(n##6), X(n##7)
#define MANY(X) EIGHT(X, a), EIGHT(X, b), EIGHT(X, c), EIGHT(X, d), EIGHT(X, e), EIGHT(X, f)
#define DECLARED(name) UWord name
#define PASSED(name) name

void __real_vgModuleLocal_read_debuginfo_dwarf3(const DebugInfo *object, MANY(DECLARED));

/* What the C library and its loader cost is charged to the lines that call them, so their own lines are not read. */
void __wrap_vgModuleLocal_read_debuginfo_dwarf3(const DebugInfo *object, MANY(DECLARED)) {
  const HChar *name = VG_(DebugInfo_get_soname)(object);
  if (name == NULL || !(VG_(string_match)("libc.so.*", name) || VG_(string_match)("libm.so.*", name) ||
                        VG_(string_match)("libmvec.so.*", name) || VG_(string_match)("ld-linux*.so.*", name))) {
    __real_vgModuleLocal_read_debuginfo_dwarf3(object, MANY(PASSED));
  }
}

#endif
