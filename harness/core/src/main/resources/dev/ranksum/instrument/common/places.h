/* Names the site of a call: the first caller outside the instrument's library and MPI's. Ranksum turns
 * an object and an address into a function and a line. Where Python has called an installed library,
 * the site is the innermost line of the project's own Python. This needs map.h, and a lock under threads. */

#include <link.h>
#include <unwind.h>

#include "python.h"

PYTHON int PyGILState_Ensure(void);
PYTHON void PyGILState_Release(int);
PYTHON void *PyGILState_GetThisThreadState(void);
PYTHON PyObject *PyEval_GetFrame(void);
PYTHON void PyErr_Fetch(PyObject **, PyObject **, PyObject **);
PYTHON void PyErr_Restore(PyObject *, PyObject *, PyObject *);

/* A call instruction, by the address within its object that addr2line takes. For a line of Python, the
 * object is python:FUNCTION:FILE and the address is the line. */
static struct place {
  char *object;
  tally address;
} *places;

static int place_count;

#define NO_PLACE (-1)

/* By return address. An entry's peer is its index in places, or NO_PLACE. */
static struct map frames;

static int starts_with(const char *text, const char *prefix) {
  return text != NULL && strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The C++ bindings are inline functions of the namespace MPI, which end up in the program. */
static int is_mpi(const Dl_info *frame, const char *object) {
  const char *slash = strrchr(object, '/');
  const char *name = slash == NULL ? object : slash + 1;
  return starts_with(name, "libmpi") || starts_with(name, "libpmpi") ||
         starts_with(name, "libfmpich") || starts_with(name, "libranksum-") ||
         starts_with(frame->dli_sname, "_ZN3MPI") ||
         starts_with(frame->dli_sname, "_ZNK3MPI");
}

static int append_place(char *object, tally address) {
  places = allocated(realloc(places, (place_count + 1) * sizeof *places));
  places[place_count] = (struct place){object, address};
  return place_count++;
}

static int add_place(uintptr_t instruction) {
  Dl_info own;
  Dl_info frame;
  struct link_map *object;
  if (!dladdr(&places, &own) ||
      !dladdr1((void *)instruction, &frame, (void **)&object, RTLD_DL_LINKMAP) ||
      frame.dli_fbase == own.dli_fbase || is_mpi(&frame, object->l_name)) {
    return NO_PLACE;
  }
  /* The loader has no name for the executable. */
  const char *name = object->l_name[0] == '\0' ? "/proc/self/exe" : object->l_name;
  char *path = realpath(name, NULL);
  /* The work counter's library is loaded by the name of an open file. */
  if (starts_with(name, "/proc/self/fd/")) {
    free(path);
    return NO_PLACE;
  }
  return append_place(path != NULL ? path : allocated(strdup("a deleted file")), instruction - object->l_addr);
}

static _Unwind_Reason_Code stop_in_the_program(struct _Unwind_Context *context, void *found) {
  uintptr_t return_address = _Unwind_GetIP(context);
  struct entry *frame = find(&frames, return_address);
  if (frame == NULL) {
    frame = find_or_add(&frames, return_address);
    /* The return address itself may belong to the next line. */
    frame->peer = add_place(return_address - 1);
  }
  *(int *)found = frame->peer;
  return frame->peer == NO_PLACE ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* By code object, with NO_PLACE for one that is not the project's, and by that and the line. */
static struct map codes, python_lines;

static int place_in_python(PyObject *frame) {
  PyObject *code = attribute(frame, "f_code");
  if (code == NULL) {
    return NO_PLACE;
  }
  struct entry *known = find(&codes, (uintptr_t)code);
  if (known == NULL) {
    /* No other code may get its address. */
    Py_IncRef(code);
    known = find_or_add(&codes, (uintptr_t)code);
    known->peer = is_own_code(code) ? (int)codes.size : NO_PLACE;
  }
  if (known->peer == NO_PLACE) {
    return NO_PLACE;
  }
  int number = PyFrame_GetLineNumber(frame);
  number = number < 0 ? 0 : number;
  struct entry *line = find_or_add(&python_lines, (tally)known->peer << 32 | number);
  if (line->count++ == 0) {
    char *title = title_of(code);
    char *object = allocated(malloc(sizeof "python:" + strlen(title)));
    sprintf(object, "python:%s", title);
    free(title);
    line->peer = append_place(object, number);
  }
  return line->peer;
}

/* Finds the project's innermost lines, and returns how many. The thread that has the interpreter's lock may
 * be waiting for the instrument's. */
static int places_of_the_python_callers(int *found, int most) {
  int count = 0;
  PyObject *error[3];
  unlock();
  int state = PyGILState_Ensure();
  PyErr_Fetch(&error[0], &error[1], &error[2]);
  /* Python makes the objects of frames when they are asked for, and may then run finalizers. */
  PyObject *frames_of_python[256];
  int depth = 0;
  for (PyObject *frame = PyEval_GetFrame(); frame != NULL && frame != &_Py_NoneStruct && depth < 256;
       frame = attribute(frame, "f_back")) {
    frames_of_python[depth++] = frame;
  }
  lock();
  for (int i = 0; i < depth && count < most; i++) {
    int place = place_in_python(frames_of_python[i]);
    if (place != NO_PLACE) {
      found[count++] = place;
    }
  }
  PyErr_Restore(error[0], error[1], error[2]);
  PyGILState_Release(state);
  return count;
}

/* Conda has its libraries beside those of Python. */
static int is_installed(const char *object) {
  static char *prefix;
  if (prefix == NULL) {
    prefix = allocated(realpath("/proc/self/exe", NULL));
    char *bin = strstr(prefix, "/bin/python");
    strcpy(bin != NULL ? bin : prefix, bin != NULL ? "/lib/" : "");
  }
  return starts_with(object, "/usr/") || starts_with(object, "/lib") || is_installed_for_python(object) ||
         (*prefix != '\0' && starts_with(object, prefix));
}

static int is_in_python(void) {
  return Py_IsInitialized != NULL && Py_IsInitialized() && PyGILState_GetThisThreadState() != NULL;
}

/* Its index in places, or NO_PLACE. */
static inline int place_of_the_caller(void) {
  int place = NO_PLACE;
  _Unwind_Backtrace(stop_in_the_program, &place);
  if (is_in_python() && (place == NO_PLACE || is_installed(places[place].object))) {
    places_of_the_python_callers(&place, 1);
  }
  return place;
}
