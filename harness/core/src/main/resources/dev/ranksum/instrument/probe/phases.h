/* Named parts of a run. A phase's totals are what the run's totals gained while it lasted, so
 * phases add nothing to the cost of a call. */

#define MOST_PHASES 64
#define LONGEST_NAME 63

static struct phase {
  char name[LONGEST_NAME + 1];
  tally nanoseconds;
  struct totals totals[FUNCTIONS];
} phases[MOST_PHASES];

static int phase_count;
static struct phase *current_phase;

/* Subtracts the totals as a phase begins, and adds them as it ends. */
static void book(struct phase *phase, int sign) {
  phase->nanoseconds += sign * now();
  for (int i = 0; i < FUNCTIONS; i++) {
    phase->totals[i].calls += sign * totals[i].calls;
    phase->totals[i].bytes += sign * totals[i].bytes;
    phase->totals[i].nanoseconds += sign * totals[i].nanoseconds;
  }
}

static void end_phase(void) {
  if (current_phase != NULL) {
    book(current_phase, 1);
  }
  current_phase = NULL;
}

static void begin_phase(const char *typed) {
  char name[LONGEST_NAME + 1];
  snprintf(name, sizeof name, "%s", typed);
  for (char *letter = name; *letter != '\0'; letter++) {
    *letter = (unsigned char)*letter <= ' ' ? '_' : *letter;
  }
  int found = 0;
  while (found < phase_count && strcmp(phases[found].name, name) != 0) {
    found++;
  }
  if (found == MOST_PHASES) {
    miss_once(name, "is one phase too many: there are more than 64 phases. Use fewer names.");
    return;
  }
  phase_count += found == phase_count;
  current_phase = &phases[found];
  strcpy(current_phase->name, name);
  book(current_phase, -1);
}

/* A caller may have passed no name. The kernel says whether a pointer is safe to follow. */
static int is_name(const char *text) {
  return text != NULL && (access(text, F_OK) == 0 || errno != EFAULT) && isalpha((unsigned char)*text);
}

static void switch_phase(int level, const char *name) {
  char number[16];
  snprintf(number, sizeof number, "%d", level);
  lock();
  end_phase();
  if (level > 0) {
    begin_phase(level == 1 && is_name(name) ? name : number);
  }
  unlock();
}
