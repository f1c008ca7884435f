/* A peak that does not depend on how threads happen to interleave. Each thread has an account with a
 * peak of its own. When a thread is joined, that is added to the highest level that its creator has
 * had meanwhile. So the peak is that of threads which all reach theirs at once. */

/* Larger than any path, so that no name decides what lies in such blocks. */
#define LARGE_BLOCK PATH_MAX

struct totals {
  tally allocations, held, blocks, in_large_blocks;
};

struct account {
  /* What its threads have done. Only the sums over all accounts mean anything. */
  struct totals done;
  /* For the course: the events until the next sample, and the most that it has held since the last. */
  tally countdown, crest;
  /* Its level is what it has taken, less what other threads have given back for it. */
  tally taken, returned;
  /* Its highest levels: before it last created or joined a thread, and since. */
  tally top, recent;
  /* The highest level of its creator while it has been open. */
  tally beside;
  uint32_t opened, number;
  int is_open, is_in_a_team, has_ended;
  /* Whether its team's work has been dealt out by the clock. */
  int is_dealing;
  pthread_t thread;
  struct account *creator, *next;
  /* The open accounts of the threads that it has created, the latest first. */
  struct account *children;
  int child_count;
} __attribute__((aligned(128)));

#define ACCOUNT_BITS 20

static struct account *accounts, *unused_accounts;
static uint32_t account_count;
static int account_lock;
static PER_THREAD struct account *this_account;

/* Rises whenever an account is opened, so that a block tells whether it is older. */
static uint32_t era;

static void reopen(struct account *account, tally beside) {
  account->taken = account->returned = account->top = account->recent = 0;
  account->beside = beside;
  account->opened = __atomic_add_fetch(&era, 1, __ATOMIC_RELAXED);
}

static __attribute__((noinline)) struct account *open_an_account(struct account *creator, tally beside) {
  take_lock(&account_lock);
  accounts = accounts != NULL ? accounts : take_pages(sizeof *accounts << ACCOUNT_BITS);
  struct account *account = unused_accounts;
  if (account != NULL) {
    unused_accounts = account->next;
  } else {
    account = allocated(account_count < 1 << ACCOUNT_BITS ? &accounts[account_count++] : NULL);
  }
  *account = (struct account){account->done, .crest = account->done.held, .number = account - accounts, .is_open = 1, .creator = creator};
  reopen(account, beside);
  release_lock(&account_lock);
  return account;
}

static inline struct account *own_account(void) {
  return this_account != NULL ? this_account : (this_account = open_an_account(NULL, 0));
}

static inline tally level_of(const struct account *account) {
  return account->taken - __atomic_load_n(&account->returned, __ATOMIC_RELAXED);
}

static inline tally top_of(const struct account *account) {
  return larger(account->top, account->recent);
}

static inline tally if_large(tally bytes) {
  return bytes > LARGE_BLOCK ? bytes : 0;
}

static inline void charge(struct account *own, tally bytes) {
  own->done.allocations++;
  own->done.blocks++;
  own->done.in_large_blocks += if_large(bytes);
  own->done.held += bytes;
  own->taken += bytes;
  own->recent = larger(own->recent, level_of(own));
}

/* A block that is older than either thread's account lowers the level of the thread that frees it.
 * That happens at one point of that thread's work, and at any point of the other's. */
static inline void credit(struct account *own, tally bytes, int blocks, uint32_t number, uint32_t born) {
  struct account *maker = &accounts[number];
  own->done.blocks -= blocks;
  own->done.held -= bytes;
  if (maker != own && maker->is_open && born >= maker->opened && born >= own->opened) {
    __atomic_add_fetch(&maker->returned, bytes, __ATOMIC_RELAXED);
  } else {
    own->taken -= bytes;
  }
}

/* Passes a level that a thread has had, with its recent ones, on to its top and to its open children. */
static void settle(struct account *own, tally level) {
  level = larger(level, own->recent);
  for (struct account *child = own->children; child != NULL; child = child->next) {
    child->beside = larger(child->beside, level);
  }
  own->top = larger(own->top, level);
  own->recent = level_of(own);
}

/* The link is where the child is in its creator's list. Threads that it leaves running go to its creator. */
static void close_the_account(struct account *own, struct account **link) {
  struct account *child = *link;
  settle(own, 0);
  *link = child->next;
  child->is_open = 0;
  own->taken += level_of(child);
  settle(own, child->beside + top_of(child));
  own->child_count += child->child_count - 1;
  while (child->children != NULL) {
    struct account *orphan = child->children;
    child->children = orphan->next;
    orphan->beside += child->beside;
    orphan->is_in_a_team = 0;
    orphan->creator = own;
    orphan->next = *link;
    *link = orphan;
  }
  take_lock(&account_lock);
  child->next = unused_accounts;
  unused_accounts = child;
  release_lock(&account_lock);
}

/* Threads that nobody joins would make each creation slower. */
static void close_those_that_have_ended(struct account *own, int only_of_the_team) {
  for (struct account **link = &own->children; *link != NULL;) {
    if (__atomic_load_n(&(*link)->has_ended, __ATOMIC_ACQUIRE) && ((*link)->is_in_a_team || !only_of_the_team)) {
      close_the_account(own, link);
    } else {
      link = &(*link)->next;
    }
  }
}

static PER_THREAD int regions_entered;

static void *before_a_thread(void *function) {
  struct account *own = own_account();
  if (own->child_count % 1024 == 1023) {
    close_those_that_have_ended(own, 0);
  }
  settle(own, 0);
  struct account *child = open_an_account(own, level_of(own));
  child->is_in_a_team = regions_entered > 0 && frame_at((uintptr_t)function + 1)->party == OF_OPENMP;
  child->next = own->children;
  own->children = child;
  own->child_count++;
  return child;
}

static void after_a_thread(void *child, const pthread_t *id) {
  if (id != NULL) {
    ((struct account *)child)->thread = *id;
  } else {
    close_the_account(own_account(), &own_account()->children);
  }
}

static pthread_key_t ending;

/* A thread may still free something after this, in the destructor of another key. */
static void note_the_end(void *account) {
  static PER_THREAD int rounds;
  if (++rounds < PTHREAD_DESTRUCTOR_ITERATIONS) {
    pthread_setspecific(ending, account);
  } else {
    __atomic_store_n(&((struct account *)account)->has_ended, 1, __ATOMIC_RELEASE);
  }
}

static void create_the_key(void) {
  pthread_key_create(&ending, note_the_end);
}

static void in_a_thread(void *account) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  this_account = account;
  is_busy++;
  pthread_once(&once, create_the_key);
  pthread_setspecific(ending, account);
  is_busy--;
}

int pthread_join(pthread_t id, void **result) {
  int error = NEXT(pthread_join)(id, result);
  if (error == 0 && is_counting()) {
    is_busy++;
    struct account **link = &own_account()->children;
    while (*link != NULL && !pthread_equal((*link)->thread, id)) {
      link = &(*link)->next;
    }
    if (*link != NULL) {
      close_the_account(own_account(), link);
    }
    is_busy--;
  }
  return error;
}

/* As if all threads that are still open were joined now. */
static tally peak_of(const struct account *account) {
  tally beside = account->recent;
  tally theirs = 0;
  for (const struct account *child = account->children; child != NULL; child = child->next) {
    beside = larger(beside, child->beside);
    theirs += peak_of(child);
  }
  return larger(top_of(account), beside + theirs);
}

static tally peak_of_the_process(void) {
  tally peak = 0;
  for (uint32_t i = 0; i < account_count; i++) {
    peak += accounts[i].is_open && accounts[i].creator == NULL ? peak_of(&accounts[i]) : 0;
  }
  return peak;
}

static struct totals totals(void) {
  struct totals sum = {0};
  for (uint32_t i = 0; i < __atomic_load_n(&account_count, __ATOMIC_ACQUIRE); i++) {
    sum.allocations += accounts[i].done.allocations;
    sum.held += accounts[i].done.held;
    sum.blocks += accounts[i].done.blocks;
    sum.in_large_blocks += accounts[i].done.in_large_blocks;
  }
  return sum;
}

static void forget_the_accounts(void) {
  accounts = unused_accounts = this_account = NULL;
  account_count = account_lock = 0;
}
