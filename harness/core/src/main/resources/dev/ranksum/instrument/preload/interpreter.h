/* A Python program counts without the interpreter's start, its imports and its shutdown. Those depend on
 * the environment and on cached bytecode. The top level of the project's own modules does count. */

#include "extension.h"

PYTHON PyObject *PySys_GetObject(const char *);
PYTHON PyObject *PyImport_GetModuleDict(void);
PYTHON void PyEval_SetProfile(int (*)(PyObject *, PyObject *, int, PyObject *), PyObject *);

static void begin_the_record(void);

/* Set before the main code and after it, and where a test runner says so. */
static int python_rests;
static PER_THREAD int is_importing;
static int awaits_the_main_code;

/* The process of multiprocessing that only forks workers, if this is it or one of those. */
static pid_t fork_server;

static inline int is_left_to_python(void) {
  return python_rests | is_importing;
}

/* The frames of the project's own Python that this thread is in, if the launch explains. An event may come
 * from within Python's allocator or without its lock, where no frame can be asked for. */
#define DEEPEST_PYTHON 128
static PER_THREAD struct python_call {
  PyObject *frame;
  struct object *function;
} *python_calls;
static PER_THREAD int python_depth;

/* NULL for code that is not the project's. */
static struct object *function_of(PyObject *code) {
  static struct known_code {
    struct known_code *next;
    PyObject *code;
    struct object *function;
  } *codes[1 << 12];
  struct known_code **list = &codes[scattered((uintptr_t)code) >> 52];
  struct known_code *known = FIRST_OF(list);
  while (known != NULL && known->code != code) {
    known = known->next;
  }
  if (known == NULL) {
    known = take_for_good(sizeof *known);
    /* No other code may get its address. */
    Py_IncRef(known->code = code);
    if (is_own_code(code)) {
      char *title = title_of(code);
      char *name = take_for_good(sizeof "python:" + strlen(title));
      sprintf(name, "python:%s", title);
      free(title);
      known->function = take_for_good(sizeof *known->function);
      known->function->name = name;
    }
    PUBLISH(list, known);
  }
  return known->function;
}

static void leave_python_calls(int depth) {
  while (python_depth > depth) {
    Py_DecRef(python_calls[--python_depth].frame);
  }
}

static int follow_python(PyObject *unused, PyObject *frame, int event, PyObject *argument) {
  enum { CALL, RETURN = 3 };
  if (event == CALL && python_depth < DEEPEST_PYTHON) {
    is_busy++;
    PyObject *code = attribute(frame, "f_code");
    struct object *function = code != NULL ? function_of(code) : NULL;
    if (function != NULL) {
      python_calls = python_calls != NULL ? python_calls : take_for_good(DEEPEST_PYTHON * sizeof *python_calls);
      Py_IncRef(frame);
      python_calls[python_depth++] = (struct python_call){frame, function};
    }
    is_busy--;
  }
  for (int depth = python_depth - 1; event == RETURN && depth >= 0; depth--) {
    if (python_calls[depth].frame == frame) {
      leave_python_calls(depth);
    }
  }
  return 0;
}

static PyObject *follow_this_thread(PyObject *unused, PyObject *arguments, PyObject *keywords) {
  PyEval_SetProfile(follow_python, NULL);
  /* A new thread's first call has been made by now. */
  if (arguments != NULL) {
    follow_python(NULL, first_of(arguments), 0, NULL);
  }
  return Py_BuildValue("");
}

static void resume_python(void) {
  if (instrument.resume_python != NULL) {
    instrument.resume_python();
  }
}

static void wake_python(void) {
  static int has_begun;
  resume_python();
  if (!has_begun++) {
    begin_the_record();
    if (explains) {
      Py_DecRef(follow_this_thread(NULL, NULL, NULL));
    }
  }
  python_rests = 0;
}

static PyObject *find_and_load(PyObject *real, PyObject *arguments, PyObject *keywords) {
  static PER_THREAD int depth;
  int before = is_importing;
  /* Late in its shutdown, Python has no list of modules. */
  long modules = python_rests ? 0 : PyObject_Size(PyImport_GetModuleDict());
  is_importing = 1;
  depth++;
  PyObject *result = PyObject_Call(real, arguments, keywords);
  if (--depth == 0 && result != NULL && !python_rests && PyObject_Size(PyImport_GetModuleDict()) > modules) {
    is_importing = 1;
    resume_python();
  }
  is_importing = before;
  return result;
}

/* It is registered before the program's own, so it runs after them and after the program's threads. */
static PyObject *at_exit(PyObject *unused, PyObject *arguments, PyObject *keywords) {
  python_rests = 1;
  return Py_BuildValue("");
}

/* For a test runner's plugin: 1 starts the count, and less stops it. Another instrument may have been there first. */
static PyObject *on_request(PyObject *other, PyObject *arguments, PyObject *keywords) {
  int counted = !python_rests;
  python_rests = 1;
  Py_DecRef(other != NULL ? PyObject_Call(other, arguments, keywords) : NULL);
  if (PyLong_AsLong(first_of(arguments)) > 0) {
    wake_python();
  }
  return Py_BuildValue("i", counted);
}

static int prepare_the_interpreter(void) {
  PyObject *importer = PyImport_ImportModule("_frozen_importlib");
  PyObject *load = importer != NULL ? attribute(importer, "_find_and_load") : NULL;
  PyObject *exits = load != NULL ? PyImport_ImportModule("atexit") : NULL;
  if (exits == NULL) {
    return 0;
  }
  PyObject_CallMethod(exits, "register", "O", for_python("ranksum", at_exit, NULL));
  PyObject *threading = explains ? PyImport_ImportModule("threading") : NULL;
  if (threading != NULL) {
    PyObject_CallMethod(threading, "setprofile", "O", for_python("ranksum", follow_this_thread, NULL));
  }
  PyObject_SetAttrString(importer, "_find_and_load", for_python("_find_and_load", find_and_load, load));
  PySys_SetObject("_ranksum_count", for_python("ranksum", on_request, PySys_GetObject("_ranksum_count")));
  return 1;
}

static void meet_the_main_code(const char *event, PyObject *arguments) {
  is_busy++;
  if (!prepare_the_interpreter()) {
    refuse(program_invocation_name, "is a Python whose imports cannot be told from the program's own work.");
  }
  const char *what = PyUnicode_AsUTF8(first_of(arguments));
  PyErr_Clear();
  what = what != NULL ? what : "";
  /* Under a test runner, its plugin says what is counted. Python's own helpers outlive the launch. */
  awaits_the_main_code = getenv("RANKSUM_PYTEST") == NULL && !starts_with(what, "from multiprocessing.resource_tracker ");
  if (awaits_the_main_code && strstr(what, "from multiprocessing.forkserver ") != NULL) {
    awaits_the_main_code = 0;
    fork_server = getpid();
  } else if (starts_with(what, "from multiprocessing.spawn ")) {
    await_the_termination();
  }
  is_busy--;
  /* Bytecode is run without a further event. */
  if (awaits_the_main_code && strlen(what) > 4 && strcmp(what + strlen(what) - 4, ".pyc") == 0) {
    awaits_the_main_code = 0;
    wake_python();
  }
}

static int audit(const char *event, PyObject *arguments, void *unused) {
  static int is_prepared;
  if (!is_prepared && starts_with(event, "cpython.run_")) {
    is_prepared = 1;
    meet_the_main_code(event, arguments);
  } else if (fork_server != 0 && fork_server != getpid()) {
    fork_server = 0;
    wake_python();
  } else if (strcmp(event, "exec") == 0 && is_importing) {
    is_importing = !is_own_code(first_of(arguments));
  } else if (strcmp(event, "exec") == 0 && awaits_the_main_code) {
    awaits_the_main_code = 0;
    wake_python();
  } else if (strcmp(event, "sys.setprofile") == 0) {
    leave_python_calls(0);
  }
  return 0;
}

static PyObject *(*start_posix)(void);

/* Before the interpreter runs, a hook would get its memory from an allocator that -X dev replaces. */
static PyObject *add_the_hook(void) {
  static int is_added;
  if (!is_added++) {
    is_busy++;
    PySys_AddAuditHook(audit, NULL);
    if (instrument.meet_python != NULL) {
      instrument.meet_python();
    }
    is_busy--;
  }
  return start_posix();
}

/* Returns whether this is a CPython from 3.8 on. Any other is counted whole. */
static int await_the_interpreter(void) {
  if (PySys_AddAuditHook != NULL && &PyImport_Inittab != NULL) {
    for (struct builtin_module *builtin = PyImport_Inittab; builtin->name != NULL; builtin++) {
      if (strcmp(builtin->name, "posix") == 0) {
        start_posix = builtin->start;
        builtin->start = add_the_hook;
        python_rests = 1;
      }
    }
  }
  return python_rests;
}
