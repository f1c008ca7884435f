/* The counts by event, memory spaces and label. A launch that explains has a stack in place of the label. */

#define LONGEST_LABEL 400

/* A program may number its labels. Beyond this many, a label loses its digits, and beyond twice as many, all. */
#define MOST_LABELS 2000

static struct account {
  struct account *next;
  const struct stack *stack;
  tally count, bytes;
  /* The event, the two spaces and the label, each but the last with a tab after it. */
  char title[];
} *accounts[1 << 12];

static int account_count;
static int accounts_lock;

static char *append(char *to, const char *text, int most, int keeps_digits) {
  for (int i = 0; i < most && text[i] != '\0'; i++) {
    int is_digit = text[i] >= '0' && text[i] <= '9';
    if (keeps_digits || !is_digit) {
      *to++ = (unsigned char)text[i] < ' ' ? ' ' : text[i];
    } else if (to[-1] != '#') {
      *to++ = '#';
    }
  }
  return to;
}

/* The label of a copy is that of its target, after that of its source. */
struct event {
  const char *name, *from, *to, *source, *label;
  tally bytes;
};

static struct account *account_of(const struct event *event, const struct stack *stack, int detail) {
  enum { LONGEST_SPACE = 64 };
  char title[2 * LONGEST_LABEL + 4 * LONGEST_SPACE];
  char *end = stpcpy(stpcpy(title, event->name), "\t");
  end = stpcpy(append(end, event->from, LONGEST_SPACE, 1), "\t");
  end = stpcpy(append(end, event->to, LONGEST_SPACE, 1), "\t");
  if (detail > 0 && event->source != NULL) {
    end = stpcpy(append(end, event->source, LONGEST_LABEL, detail > 1), " to ");
  }
  *append(end, detail > 0 ? event->label : "(others)", LONGEST_LABEL, detail > 1) = '\0';

  uint64_t hash = (uintptr_t)stack;
  for (end = title; *end != '\0'; end++) {
    hash = 31 * hash + *end;
  }
  struct account **list = &accounts[scattered(hash) >> 52];
  struct account *account = *list;
  while (account != NULL && (account->stack != stack || strcmp(account->title, title) != 0)) {
    account = account->next;
  }
  if (account == NULL && detail > 0 && account_count >= (3 - detail) * MOST_LABELS) {
    return account_of(event, stack, detail - 1);
  } else if (account == NULL) {
    account = take_for_good(sizeof *account + strlen(title) + 1);
    account->stack = stack;
    strcpy(account->title, title);
    account_count++;
    PUBLISH(list, account);
  }
  return account;
}

/* The heap counter's, if it shares the launch. */
extern __attribute__((weak)) void ranksum_note_a_label(const char *label);

static void add_to_its_account(const struct event *event, struct cursor caller) {
  if (ranksum_note_a_label != NULL) {
    ranksum_note_a_label(event->label);
  }
  is_busy++;
  const struct stack *stack = explains ? stack_of(caller) : NULL;
  take_lock(&accounts_lock);
  struct account *account = account_of(event, stack, explains ? 0 : 2);
  account->count++;
  account->bytes += event->bytes;
  release_lock(&accounts_lock);
  is_busy--;
}

#define FOR_EACH_ACCOUNT(one)                                       \
  for (size_t i = 0; i < sizeof accounts / sizeof *accounts; i++) \
    for (struct account *one = FIRST_OF(&accounts[i]); one != NULL; one = one->next)

static void forget_the_accounts(void) {
  accounts_lock = 0;
  FOR_EACH_ACCOUNT(account) {
    account->count = account->bytes = 0;
  }
}

/* A kernel without a label has the mangled name of its functor's type, and after a slash that of its tag. */
static void say_the_kernel(const char *label) {
  char *(*demangle)(const char *, char *, size_t *, int *) = dlsym(RTLD_DEFAULT, "__cxa_demangle");
  for (const char *part = label; part != NULL;) {
    const char *slash = strchr(part, '/');
    char name[LONGEST_LABEL + 1];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(part, "/"), part);
    /* Most single letters are the mangled names of built-in types. */
    char *plain = demangle != NULL && strlen(name) > 2 && strchr("NZ123456789", *name) ? demangle(name, NULL, NULL, NULL) : NULL;
    say("%.*s%s", plain != NULL ? LONGEST_LABEL : (int)strcspn(part, "/"), plain != NULL ? plain : part, slash != NULL ? "/" : "");
    free(plain);
    part = slash != NULL ? slash + 1 : NULL;
  }
}

static void say_the_accounts(void) {
  FOR_EACH_ACCOUNT(account) {
    const char *label = strrchr(account->title, '\t') + 1;
    if (account->count > 0) {
      say("count %lld %lld %d\t%.*s", account->count, account->bytes, account->stack != NULL ? account->stack->number : 0,
          (int)(label - account->title), account->title);
      starts_with(account->title, "launches") ? say_the_kernel(label) : say("%s", label);
      say("\n");
    }
  }
}
