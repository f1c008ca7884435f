/* Charges a Python program's work to the lines of the project's own source. A line pays for all that it
 * calls outside that source. Tracing changes what the interpreter executes, so this is only done in a
 * launch whose count is not judged. */

PYTHON void PyEval_SetTrace(int (*)(PyObject *, PyObject *, int, PyObject *), PyObject *);

/* The interpreter calls this code for each line. */
#pragma GCC push_options
#pragma GCC optimize("O2")

/* The members of a cost, in their order. */
enum { EVENTS = sizeof(struct cost) / sizeof(tally) };

static void read_the_events(tally *events) {
  struct cost cost = read_cost();
  memcpy(events, &cost, sizeof cost);
}

enum { TRACE_CALL = 0, TRACE_LINE = 2, TRACE_RETURN = 3 };

/* What one line of a function has cost, or all the calls of one function by another. */
struct account {
  struct account *next;
  struct account *sibling;
  const char *title;
  const char *callee;
  int line;
  int is_of_imports;
  tally costs[EVENTS];
};

struct code {
  struct code *sibling;
  PyObject *object;
  /* NULL if it is not the project's. */
  const char *title;
  struct account *lines[64];
  struct account *calls;
};

/* A running function of the project's. */
struct activation {
  struct activation *caller;
  PyObject *frame;
  struct code *code;
  struct account *line;
  tally spent_before[EVENTS];
};

/* Nothing is ever taken off this list, so a thread without the interpreter's lock can read it. */
static struct account *accounts;

static struct code outside = {.title = "(Python, outside the project):"};

/* What tracing adds to each event. */
static tally overhead[EVENTS];

static PER_THREAD struct {
  struct activation *innermost;
  int is_on;
  tally last_reading[EVENTS];
  tally spent[EVENTS];
} tracer;

static struct account *account_in(struct account **list, const char *title, const char *callee, int line) {
  struct account *account = *list;
  while (account != NULL &&
         (account->line != line || account->callee != callee || account->is_of_imports != in_own_imports)) {
    account = account->sibling;
  }
  if (account == NULL) {
    account = allocated(malloc(sizeof *account));
    *account = (struct account){accounts, *list, title, callee, line, in_own_imports};
    accounts = *list = account;
  }
  return account;
}

static struct code *code_of(PyObject *frame) {
  static struct code *known[4096];
  PyObject *object = attribute(frame, "f_code");
  struct code **list = &known[(tally)object / 16 % 4093];
  struct code *code = *list;
  while (code != NULL && code->object != object) {
    code = code->sibling;
  }
  if (code == NULL) {
    /* No other code may get its address. */
    Py_IncRef(object);
    code = allocated(malloc(sizeof *code));
    *code = (struct code){*list, object, is_own_code(object) ? title_of(object) : NULL};
    *list = code;
  }
  return code;
}

static void skip_what_has_run(void) {
  if (tracer.is_on) {
    read_the_events(tracer.last_reading);
  }
}

static void charge_what_has_run(void) {
  if (!tracer.is_on || is_resting) {
    return;
  }
  struct account *line =
      tracer.innermost != NULL ? tracer.innermost->line : account_in(outside.lines, outside.title, NULL, 0);
  tally reading[EVENTS];
  read_the_events(reading);
  for (int i = 0; i < EVENTS; i++) {
    tally run = reading[i] - tracer.last_reading[i];
    /* The overhead is a mean, and must not leave a short line with nothing. */
    tally cost = run > overhead[i] + run / 16 ? run - overhead[i] : run / 16;
    tracer.last_reading[i] = reading[i];
    line->costs[i] += cost;
    tracer.spent[i] += line->is_of_imports ? 0 : cost;
  }
}

static void go_to_line(struct activation *activation) {
  int line = PyFrame_GetLineNumber(activation->frame);
  line = line < 0 ? 0 : line;
  activation->line = account_in(&activation->code->lines[line % 64], activation->code->title, NULL, line);
}

static void enter_function(PyObject *frame) {
  struct code *code = code_of(frame);
  if (code->title == NULL) {
    PyObject_SetAttrString(frame, "f_trace_lines", &_Py_FalseStruct);
    return;
  }
  struct activation *activation = allocated(malloc(sizeof *activation));
  *activation = (struct activation){tracer.innermost, frame, code};
  memcpy(activation->spent_before, tracer.spent, sizeof tracer.spent);
  go_to_line(activation);
  tracer.innermost = activation;
}

static void leave_function(void) {
  struct activation *left = tracer.innermost;
  tracer.innermost = left->caller;
  if (left->caller != NULL) {
    struct code *caller = left->caller->code;
    struct account *call = account_in(&caller->calls, caller->title, left->code->title, 0);
    for (int i = 0; i < EVENTS; i++) {
      call->costs[i] += tracer.spent[i] - left->spent_before[i];
    }
  }
  free(left);
}

static int trace(PyObject *unused, PyObject *frame, int event, PyObject *detail) {
  if (is_resting) {
    return 0;
  }
  charge_what_has_run();
  int is_own = tracer.innermost != NULL && tracer.innermost->frame == frame;
  if (event == TRACE_LINE && is_own) {
    go_to_line(tracer.innermost);
    return 0;
  }
  if (event == TRACE_CALL) {
    enter_function(frame);
  } else if (event == TRACE_RETURN && is_own) {
    leave_function();
  }
  skip_what_has_run();
  return 0;
}

#pragma GCC pop_options

/* The program has set a tracer of its own, which takes this one's place. */
static void lose_the_trace(void) {
  charge_what_has_run();
  while (tracer.innermost != NULL) {
    leave_function();
  }
}

static void trace_this_thread(void) {
  PyEval_SetTrace(trace, NULL);
  tracer.is_on = 1;
  skip_what_has_run();
}

static PyObject *trace_new_thread(PyObject *unused, PyObject *arguments, PyObject *keywords) {
  trace_this_thread();
  return Py_BuildValue("");
}

/* Moves what has been charged so far to the program's file. */
static void write_the_accounts(void) {
  charge_what_has_run();
  for (struct account *account = accounts; account != NULL; account = account->next) {
    const tally *costs = account->costs;
    if (costs[0] > 0) {
      note_of_python("%s %llu %llu %llu %llu %d %.*s:%s\n",
                     account->callee != NULL ? "call" : account->is_of_imports ? "imports" : "line", costs[0],
                     costs[1], costs[2], costs[3], account->line, (int)strcspn(account->title, ":"), account->title,
                     account->callee != NULL ? account->callee : strchr(account->title, ':') + 1);
      memset(account->costs, 0, sizeof account->costs);
    }
  }
}

/* The loop runs this many lines. */
enum { SAMPLE = 3000 };

static void measure(PyObject *loop, tally *mean) {
  tally before[EVENTS];
  read_the_events(before);
  is_resting = 0;
  set_the_switch();
  Py_DecRef(PyObject_CallFunction(loop, NULL));
  is_resting = 1;
  set_the_switch();
  read_the_events(mean);
  for (int i = 0; i < EVENTS; i++) {
    mean[i] = (mean[i] - before[i]) / SAMPLE;
  }
}

/* The thread must rest. */
static void start_tracing(void) {
  PyObject *names = Py_BuildValue("{sO}", "__builtins__", PyImport_ImportModule("builtins"));
  const char *loop = "def loop(a=0.5, b=1.0):\n for i in range(1000):\n  b = a * b + a\n  c = b - a * i\n";
  Py_DecRef(PyEval_EvalCode(Py_CompileString(loop, "loop", 257), names, names));
  tally untraced[EVENTS], traced[EVENTS];
  measure(PyDict_GetItemString(names, "loop"), untraced);
  trace_this_thread();
  measure(PyDict_GetItemString(names, "loop"), traced);
  for (int i = 0; i < EVENTS; i++) {
    overhead[i] = traced[i] > untraced[i] ? traced[i] - untraced[i] : 0;
  }
  for (struct account *account = accounts; account != NULL; account = account->next) {
    memset(account->costs, 0, sizeof account->costs);
  }
  note_of_python("traced\n");
}
