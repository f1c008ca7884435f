/* Python cuts its small objects from large mappings, whose number depends on all that has been imported.
 * So each object is counted, and not what Python's allocator takes for it. */

PYTHON long PyGC_Collect(void);
PYTHON int PyGILState_Check(void);
PYTHON PyObject *PyEval_GetGlobals(void);
PYTHON PyObject *PyDict_GetItemString(PyObject *, const char *);

static struct allocator of_python[OF_OBJECTS + 1];

/* These make objects for each folder of a path, whose number depends on where the project lies. */
static const char *const path_modules[] = {"posixpath", "pathlib", "pathlib._local", "pathlib._abc"};
static PyObject *path_globals[sizeof path_modules / sizeof *path_modules];

static inline int is_parsing_a_path(void) {
  PyObject *globals = PyGILState_Check() ? PyEval_GetGlobals() : NULL;
  int found = 0;
  for (size_t i = 0; i < sizeof path_globals / sizeof *path_globals; i++) {
    found |= globals == path_globals[i];
  }
  return found && globals != NULL;
}

/* pathlib interns each part of a path. The size of Python's table of such strings, and when it is built
 * anew, depend on all that has been imported. */
static PyObject *intern(PyObject *real, PyObject *arguments, PyObject *keywords) {
  int before = is_importing;
  is_importing = 1;
  PyObject *result = PyObject_Call(real, arguments, keywords);
  is_importing = before;
  return result;
}

/* Python collects cycles after so many new objects. Without a collection here, each import would shift
 * those that follow, and with them the peak. A program that has turned the collector off gets none. */
static void settle_python(void) {
  static int is_prepared;
  if (!is_prepared++ && PySys_GetObject("intern") != NULL) {
    PySys_SetObject("intern", for_python("intern", intern, PySys_GetObject("intern")));
  }
  for (size_t i = 0; i < sizeof path_globals / sizeof *path_globals; i++) {
    PyObject *module = PyDict_GetItemString(PyImport_GetModuleDict(), path_modules[i]);
    path_globals[i] = module != NULL ? attribute(module, "__dict__") : NULL;
  }
  PyGC_Collect();
}

static void *counted_object(void *block, size_t size) {
  if (block != NULL && is_busy == 1 && !is_left_to_python()) {
    struct block counted = count_a_block((uintptr_t)block, size, (struct cursor){0});
    enter_a_block(counted);
    if (is_parsing_a_path()) {
      leave_out_the_allocation(&counted);
    }
  }
  is_busy--;
  return block;
}

/* The context of each of these is Python's own allocator. */

static void *allocate_an_object(void *context, size_t size) {
  struct allocator *own = context;
  is_busy++;
  return counted_object(own->allocate(own->context, size), size);
}

static void *allocate_zeros(void *context, size_t count, size_t size) {
  struct allocator *own = context;
  is_busy++;
  return counted_object(own->allocate_zeros(own->context, count, size), count * size);
}

static void *resize_an_object(void *context, void *block, size_t size) {
  struct allocator *own = context;
  struct block before;
  is_busy++;
  int is_listed = withdraw(block, &before);
  void *result = own->reallocate(own->context, block, size);
  if (is_listed) {
    note_a_resizing(&before, result, size);
  }
  return counted_object(result, size);
}

static void release_an_object(void *context, void *block) {
  struct allocator *own = context;
  is_busy++;
  note_a_free(block);
  own->release(own->context, block);
  is_busy--;
}

static void count_the_objects(void) {
  for (int domain = OF_BUFFERS; domain <= OF_OBJECTS; domain++) {
    PyMem_GetAllocator(domain, &of_python[domain]);
    PyMem_SetAllocator(domain, &(struct allocator){&of_python[domain], allocate_an_object, allocate_zeros,
                                                   resize_an_object, release_an_object});
  }
}
