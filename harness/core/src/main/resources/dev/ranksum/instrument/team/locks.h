/* Critical sections and locks. The model decides in which order the threads get them. */

enum kind_of_lock { A_CRITICAL_SECTION, A_LOCK_OF_OPENMP, AN_ATOMIC, A_REDUCTION, A_MUTEX };

/* In place of the argument that has the lock's address: there is only one of its kind. */
enum { THE_ONLY_ONE = -1 };

static tally address_of_the_lock(const struct entrance *call, enum kind_of_lock kind, int argument) {
  return argument == THE_ONLY_ONE ? kind : call->words[argument];
}

static long take_the_lock(struct entrance *call, enum kind_of_lock kind, int argument) {
  log_in_the_strand(A_LOCK, address_of_the_lock(call, kind, argument), kind, call->site);
  return pass_on(call);
}

static long free_the_lock(struct entrance *call, enum kind_of_lock kind, int argument) {
  log_in_the_strand(AN_UNLOCK, address_of_the_lock(call, kind, argument), 0, NULL);
  return pass_on(call);
}

#define LOCKS(take, free, kind, argument)                    \
  GATE(take, BESIDE_OTHERS, take_the_lock, kind, argument)   \
  GATE(free, BESIDE_OTHERS, free_the_lock, kind, argument)

/* What a thread does after a test depends on where the others are. Fortran's names end in an underscore. */
#define LOCKS_OF_OPENMP(lock)                                          \
  LOCKS(omp_set_##lock, omp_unset_##lock, A_LOCK_OF_OPENMP, 0)         \
  LOCKS(omp_set_##lock##_, omp_unset_##lock##_, A_LOCK_OF_OPENMP, 0)   \
  WAITS_UNFOLLOWED(omp_test_##lock)                                    \
  WAITS_UNFOLLOWED(omp_test_##lock##_)

LOCKS_OF_OPENMP(lock)
LOCKS_OF_OPENMP(nest_lock)

/* Libraries such as libgfortran try a mutex before they wait for it. */
static long try_the_mutex(struct entrance *call) {
  long error = pass_on(call);
  if ((int)error == 0) {
    log_in_the_strand(A_LOCK, call->words[0], A_MUTEX, call->site);
  }
  return error;
}

/* A team's threads may also use those of POSIX, as std::mutex does. */
LOCKS(pthread_mutex_lock, pthread_mutex_unlock, A_MUTEX, 0)
LOCKS(pthread_spin_lock, pthread_spin_unlock, A_MUTEX, 0)
LOCKS(pthread_rwlock_wrlock, pthread_rwlock_unlock, A_MUTEX, 0)
GATE(pthread_mutex_trylock, BESIDE_OTHERS, try_the_mutex)
GATE(pthread_mutex_timedlock, BESIDE_OTHERS, try_the_mutex)
GATE(pthread_spin_trylock, BESIDE_OTHERS, try_the_mutex)
WAITS_UNFOLLOWED(pthread_cond_wait)
WAITS_UNFOLLOWED(pthread_cond_timedwait)
WAITS_UNFOLLOWED(pthread_cond_clockwait)
WAITS_UNFOLLOWED(pthread_barrier_wait)
WAITS_UNFOLLOWED(sem_wait)
