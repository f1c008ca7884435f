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

static PyObject *call_uncounted(PyObject *real, PyObject *arguments, PyObject *keywords) {
  int before = is_importing;
  is_importing = 1;
  PyObject *result = PyObject_Call(real, arguments, keywords);
  is_importing = before;
  return result;
}

/* Returns whether the owner has such a function. */
static int leave_uncounted(PyObject *owner, const char *name) {
  PyObject *real = owner != NULL ? PyObject_GetAttrString(owner, name) : NULL;
  int is_replaced = real != NULL && PyObject_SetAttrString(owner, name, for_python(name, call_uncounted, real)) == 0;
  PyErr_Clear();
  return is_replaced;
}

static PyObject *module_named(const char *name) {
  return PyDict_GetItemString(PyImport_GetModuleDict(), name);
}

/* pathlib interns each part of a path, and when Python's table of such strings is built anew depends on all
 * that has been imported. A pool has a thread that polls its workers. */
static void leave_out_what_varies(void) {
  static int has_intern, has_pool;
  PyObject *pools = has_pool ? NULL : module_named("multiprocessing.pool");
  has_intern = has_intern || leave_uncounted(module_named("sys"), "intern");
  has_pool = has_pool || (pools != NULL && leave_uncounted(attribute(pools, "Pool"), "_handle_workers"));
}

/* Python collects cycles after so many new objects. Without a collection here, each import would shift
 * those that follow, and with them the peak. A program that has turned the collector off gets none. */
static void settle_python(void) {
  leave_out_what_varies();
  for (size_t i = 0; i < sizeof path_globals / sizeof *path_globals; i++) {
    PyObject *module = module_named(path_modules[i]);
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
