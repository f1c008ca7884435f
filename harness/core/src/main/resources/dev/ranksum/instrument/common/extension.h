/* What it takes to hand Python functions that are written in C, and to hear of its start. */

#include "python.h"

typedef PyObject *python_function(PyObject *self, PyObject *arguments, PyObject *keywords);

PYTHON struct builtin_module {
  const char *name;
  PyObject *(*start)(void);
} *PyImport_Inittab;

PYTHON int PySys_AddAuditHook(int (*)(const char *, PyObject *, void *), void *);
PYTHON int PySys_SetObject(const char *, PyObject *);
PYTHON PyObject *PyImport_ImportModule(const char *);
PYTHON PyObject *PyCFunction_NewEx(void *, PyObject *, PyObject *);
PYTHON PyObject *PyObject_Call(PyObject *, PyObject *, PyObject *);
PYTHON PyObject *PyObject_CallMethod(PyObject *, const char *, const char *, ...);
PYTHON int PyObject_SetAttrString(PyObject *, const char *, PyObject *);
PYTHON PyObject *Py_BuildValue(const char *, ...);
PYTHON PyObject *PyTuple_GetItem(PyObject *, long);
PYTHON long PyObject_Size(PyObject *);
PYTHON long PyLong_AsLong(PyObject *);

/* Python has one for each of these, beside the C library's. */
enum { OF_BUFFERS = 1, OF_OBJECTS = 2 };

struct allocator {
  void *context;
  void *(*allocate)(void *, size_t);
  void *(*allocate_zeros)(void *, size_t, size_t);
  void *(*reallocate)(void *, void *, size_t);
  void (*release)(void *, void *);
};

PYTHON void PyMem_GetAllocator(int, struct allocator *);
PYTHON void PyMem_SetAllocator(int, struct allocator *);

static PyObject *first_of(PyObject *arguments) {
  return PyObject_Size(arguments) > 0 ? PyTuple_GetItem(arguments, 0) : &_Py_FalseStruct;
}

static PyObject *for_python(const char *name, python_function *function, PyObject *self) {
  struct definition {
    const char *name;
    python_function *function;
    int takes;
    const char *documentation;
  } *definition = allocated(malloc(sizeof *definition));
  enum { ARGUMENTS_AND_KEYWORDS = 3 };
  *definition = (struct definition){name, function, ARGUMENTS_AND_KEYWORDS, NULL};
  return allocated(PyCFunction_NewEx(definition, self, NULL));
}
