/* Counts a Python program without the interpreter's start, its imports and its shutdown.
 *
 * A thread rests while it is in one of those: nothing is counted, and the simulated caches stay as they
 * are. All that Python gets to call here is written in C: it adds no frame
 * to a traceback, needs no file on the module path, and so also works with -I and -S. */

#include "extension.h"

PYTHON char _Py_HashSecret[];
PYTHON const char *Py_GetVersion(void);
PYTHON PyObject *PyImport_GetModuleDict(void);
PYTHON PyObject *PyInstanceMethod_New(PyObject *);
PYTHON PyObject *PyObject_CallFunction(PyObject *, const char *, ...);
PYTHON PyObject *Py_CompileString(const char *, const char *, int);
PYTHON PyObject *PyEval_EvalCode(PyObject *, PyObject *, PyObject *);
PYTHON PyObject *PyDict_GetItem(PyObject *, PyObject *);
PYTHON PyObject *PyDict_GetItemString(PyObject *, const char *);
PYTHON PyObject *PyErr_Occurred(void);

static int is_python;
static int explains;
static int awaits_the_main_code;

/* Whether the count goes to the top level of the project's own modules. */
static int in_own_imports;

static PER_THREAD struct {
  int depth;
  int has_run_own_code;
} importing;

static char python_record[PATH_MAX + 8];

#define note_of_python(...) note_in(python_record, __VA_ARGS__)

#include "heap.h"
#include "lines.h"

/* Has the thread rest, or work. Returns whether it rested before. */
static int rest(int wanted) {
  int before = is_resting;
  charge_what_has_run();
  if (!wanted && explains == 1) {
    explains++;
    start_tracing();
  }
  skip_what_has_run();
  is_resting = wanted;
  set_the_switch();
  return before;
}

/* The counter writes what it has counted as a part of its file, with this title. */
static void count_own_imports(int wanted) {
  importing.has_run_own_code = in_own_imports = wanted;
  (void)ASK(END_THE_PART, wanted ? "before imports" : "after imports");
}

static PyObject *within_an_import(PyObject *real, PyObject *arguments, PyObject *keywords, int is_own_code) {
  int rested = rest(1);
  importing.depth++;
  if (is_own_code && !in_own_imports) {
    count_own_imports(1);
  }
  rest(!is_own_code);
  PyObject *result = PyObject_Call(real, arguments, keywords);
  rest(1);
  if (--importing.depth == 0 && importing.has_run_own_code) {
    count_own_imports(0);
  }
  rest(rested);
  return result;
}

/* Each of these stands in for a function of Python's, which is its first parameter. */

static PyObject *run_a_loader(PyObject *real, PyObject *arguments, PyObject *keywords) {
  return within_an_import(real, arguments, keywords, 0);
}

static PyObject *find_and_load(PyObject *real, PyObject *arguments, PyObject *keywords) {
  return PyDict_GetItem(PyImport_GetModuleDict(), first_of(arguments)) != NULL
             ? PyObject_Call(real, arguments, keywords)
             : within_an_import(real, arguments, keywords, 0);
}

static PyObject *execute(PyObject *real, PyObject *arguments, PyObject *keywords) {
  int is_main = awaits_the_main_code && importing.depth == 0;
  return is_resting && !is_main && is_own_code(first_of(arguments))
             ? within_an_import(real, arguments, keywords, 1)
             : PyObject_Call(real, arguments, keywords);
}

static PER_THREAD int collects_on_request;

static PyObject *collect(PyObject *real, PyObject *arguments, PyObject *keywords) {
  collects_on_request++;
  PyObject *result = PyObject_Call(real, arguments, keywords);
  collects_on_request--;
  return result;
}

/* When the collector runs by itself, and for how long, depends on all that has been imported. */
static PyObject *around_a_collection(PyObject *unused, PyObject *arguments, PyObject *keywords) {
  static PER_THREAD int rested;
  if (!collects_on_request) {
    if (strcmp(PyUnicode_AsUTF8(first_of(arguments)), "start") == 0) {
      rested = rest(1);
    } else {
      rest(rested);
    }
  }
  return Py_BuildValue("");
}

/* It is the first to be registered, so it runs after the program's threads and exit handlers. */
static PyObject *at_exit(PyObject *unused, PyObject *arguments, PyObject *keywords) {
  rest(1);
  return Py_BuildValue("");
}

/* For a test runner's plugin: 1 starts the count, and 0 stops it. */
static PyObject *on_request(PyObject *unused, PyObject *arguments, PyObject *keywords) {
  int rested = rest(PyLong_AsLong(first_of(arguments)) == 0);
  return Py_BuildValue("i", !rested);
}

static PyObject *required(PyObject *object, const char *name) {
  if (object == NULL) {
    give_up("this Python cannot be counted. Add it to \"ignore\". It lacks ", name);
  }
  return object;
}

static PyObject *module(const char *name) {
  return required(PyImport_ImportModule(name), name);
}

static PyObject *stand_in(PyObject *owner, const char *name, python_function *function) {
  PyObject *substitute = for_python(name, function, required(attribute(owner, name), name));
  PyObject_SetAttrString(owner, name, substitute);
  return substitute;
}

static void prepare_the_interpreter(void) {
  PyObject *loader = required(attribute(module("_frozen_importlib_external"), "_LoaderBasics"), "loaders");
  PyObject *gc = module("gc");
  PyObject_CallMethod(module("atexit"), "register", "O", for_python("ranksum", at_exit, NULL));
  PyObject_CallMethod(required(attribute(gc, "callbacks"), "gc.callbacks"), "append", "O",
                      for_python("ranksum", around_a_collection, NULL));
  if (explains) {
    PyObject_CallMethod(module("threading"), "settrace", "O", for_python("ranksum", trace_new_thread, NULL));
  }
  stand_in(gc, "collect", collect);
  stand_in(module("builtins"), "exec", execute);
  stand_in(module("_frozen_importlib"), "_find_and_load", find_and_load);
  PyObject_SetAttrString(loader, "exec_module", PyInstanceMethod_New(stand_in(loader, "exec_module", run_a_loader)));
  PySys_SetObject("dont_write_bytecode", &_Py_TrueStruct);
  PySys_SetObject("_ranksum_count", for_python("ranksum", on_request, NULL));
}

static int is_compiled(PyObject *path) {
  const char *name = PyUnicode_AsUTF8(path);
  PyErr_Clear();
  return name != NULL && strlen(name) > 4 && strcmp(name + strlen(name) - 4, ".pyc") == 0;
}

static int audit(const char *event, PyObject *arguments, void *unused) {
  static int is_prepared;
  int starts = 0;
  if (!is_prepared && strncmp(event, "cpython.run_", strlen("cpython.run_")) == 0) {
    is_prepared = 1;
    prepare_the_interpreter();
    note_of_python("prepared\n");
    /* Under a test runner, its plugin says what is counted. */
    awaits_the_main_code = getenv("RANKSUM_PYTEST") == NULL;
    starts = is_compiled(first_of(arguments));
  } else if (explains && strcmp(event, "sys.settrace") == 0) {
    lose_the_trace();
  }
  if (awaits_the_main_code && importing.depth == 0 && (starts || strcmp(event, "exec") == 0)) {
    awaits_the_main_code = 0;
    rest(0);
  }
  return 0;
}

static PyObject *(*start_posix)(void);

/* Before the interpreter runs, a hook would get its memory from an allocator that -X dev replaces. */
static PyObject *add_the_hook(void) {
  static int is_added;
  if (!is_added++) {
    PySys_AddAuditHook(audit, NULL);
    replace_the_allocator(Py_GetVersion());
    note_of_python("started\n");
  }
  return start_posix();
}

/* Any other Python is counted whole. */
static void meet_the_interpreter(int explains_lines) {
  snprintf(python_record, sizeof python_record, "%.*spython", (int)(strlen(record) - strlen("txt")), record);
  if (PySys_AddAuditHook == NULL || &PyImport_Inittab == NULL) {
    note_of_python("whole\n");
    return;
  }
  for (struct builtin_module *builtin = PyImport_Inittab; builtin->name != NULL; builtin++) {
    if (strcmp(builtin->name, "posix") == 0) {
      start_posix = builtin->start;
      builtin->start = add_the_hook;
      is_python = is_resting = 1;
      explains = explains_lines;
    }
  }
  note_of_python(is_python ? "without imports\n" : "whole\n");
  if (is_python) {
    note("basis Python %.*s without imports\n", (int)strcspn(Py_GetVersion(), " "), Py_GetVersion());
  }
}

static void before_a_thread_of_the_program(void *function) {
  if (is_python) {
    /* The interpreter's own threads take turns by the clock. Those of a library such as OpenBLAS do not. */
    Dl_info thread;
    Dl_info interpreter;
    if (dladdr(function, &thread) && dladdr((void *)Py_GetVersion, &interpreter) && thread.dli_fbase == interpreter.dli_fbase) {
      note("python threads\n");
    }
  }
}

/* With -I or -E, Python does not read PYTHONHASHSEED. Conda's asks the kernel without getrandom. */
long call_the_kernel(FEW_WORDS) __asm__("syscall");
long call_the_kernel(FEW_WORDS) {
  static long (*real)(FEW_WORDS);
  if (is_python && a == SYS_getrandom && (char *)b == _Py_HashSecret) {
    memset(_Py_HashSecret, 0, c);
    return c;
  }
  if (real == NULL) {
    int before = go(1);
    real = dlsym(RTLD_NEXT, "syscall");
    go(before);
  }
  return real(a, b, c, d, e, f, g, h);
}

ssize_t getrandom(void *buffer, size_t size, unsigned flags) {
  return call_the_kernel(SYS_getrandom, (long)buffer, size, flags, 0, 0, 0, 0);
}

/* The accounts of the lines are written before a fork would copy them, or an exec would lose them. */
#define CHANGES_OF_PROCESS(X) \
  X(fork) X(vfork) X(forkpty) X(posix_spawn) X(posix_spawnp) X(system) X(popen) X(execv) X(execve) X(execvp) X(fexecve) X(_exit)

#define DEFINE_CHANGE(name)                                          \
  static long (*real_##name)(FEW_WORDS);                             \
  long before_##name(FEW_WORDS) __asm__(#name);                      \
  long before_##name(FEW_WORDS) {                                    \
    if (is_python) {                                                 \
      write_the_accounts();                                          \
    }                                                                \
    if (real_##name == NULL) {                                       \
      real_##name = dlsym(RTLD_NEXT, #name);                         \
    }                                                                \
    return real_##name(a, b, c, d, e, f, g, h);                      \
  }
CHANGES_OF_PROCESS(DEFINE_CHANGE)

/* After a fork, another thread may hold the loader's lock. */
static void look_up_the_changes_of_process(void) {
#define LOOK_UP(name) real_##name = dlsym(RTLD_NEXT, #name);
  CHANGES_OF_PROCESS(LOOK_UP)
  dlerror();
}
