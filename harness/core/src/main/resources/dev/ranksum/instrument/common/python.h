/* The part of CPython's C interface that the instruments use. It is the same from 3.8 on, so one build
 * serves every Python and needs no Python.h. In a program without Python, each name is NULL. */

typedef struct {
  long opaque;
} PyObject;

#define PYTHON extern __attribute__((weak))

PYTHON PyObject _Py_NoneStruct, _Py_FalseStruct, _Py_TrueStruct;
PYTHON int Py_IsInitialized(void);
PYTHON void Py_IncRef(PyObject *);
PYTHON void Py_DecRef(PyObject *);
PYTHON void PyErr_Clear(void);
PYTHON PyObject *PyObject_GetAttrString(PyObject *, const char *);
PYTHON const char *PyUnicode_AsUTF8(PyObject *);
PYTHON int PyFrame_GetLineNumber(PyObject *);

/* An attribute that its object keeps alive, or NULL. */
static PyObject *attribute(PyObject *object, const char *name) {
  PyObject *value = PyObject_GetAttrString(object, name);
  if (value == NULL) {
    PyErr_Clear();
  }
  Py_DecRef(value);
  return value;
}

/* The text of such an attribute; empty if there is none. */
static const char *text_of(PyObject *object, const char *name) {
  PyObject *value = attribute(object, name);
  const char *text = value != NULL ? PyUnicode_AsUTF8(value) : NULL;
  if (text == NULL) {
    PyErr_Clear();
  }
  return text != NULL ? text : "";
}

/* Whether a file belongs to Python or to an installed package. */
static int is_installed_for_python(const char *path) {
  return strstr(path, "/site-packages/") != NULL || strstr(path, "/dist-packages/") != NULL ||
         strstr(path, "/lib/python3") != NULL || strstr(path, "/lib64/python3") != NULL;
}

/* Whether a code object is from the project's own source. Code without a file has a name like <string>. */
static int is_own_code(PyObject *code) {
  const char *path = text_of(code, "co_filename");
  return *path != '\0' && *path != '<' && !is_installed_for_python(path) &&
         strstr(path, "/ranksum_pytest.py") == NULL;
}

/* FUNCTION:FILE of a code object, on one line. The caller frees it. */
static char *title_of(PyObject *code) {
  const char *function = text_of(code, "co_qualname");
  const char *file = text_of(code, "co_filename");
  function = *function != '\0' ? function : text_of(code, "co_name");
  char *title;
  int length = asprintf(&title, "%.*s:%.*s", (int)strcspn(function, ":\r\n"), function,
                        (int)strcspn(file, "\r\n"), file);
  return allocated(length < 0 ? NULL : title);
}
