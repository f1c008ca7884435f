// One parallel region for each construct. Before each, the program prints how many units of work lie on
// its longest chain with 16 threads, and what the threads queue at, if anything.
#include <omp.h>
#include <stdio.h>

#include <mutex>
#include <vector>

enum { N = 64, TURNS = 20000 };

static long done;

__attribute__((noinline)) static void work(double units) {
  for (volatile long turn = 0, turns = units * TURNS; turn < turns; turn = turn + 1) {
  }
  __atomic_fetch_add(&done, 1, __ATOMIC_RELAXED);
}

static void expect(const char *name, double units, const char *queue = "") {
  printf("%s,%g,%s\n", name, units, queue);
}

static void halve(int leaves) {
  if (leaves == 1) {
    return work(1);
  }
#pragma omp task untied
  halve(leaves / 2);
#pragma omp task untied
  halve(leaves / 2);
#pragma omp taskwait
}

static void loops(int is_parallel) {
  expect("if (false)", N);
#pragma omp parallel for if (!is_parallel)
  for (int i = 0; i < N; i++) work(1);

  expect("static", 4);
#pragma omp parallel for
  for (int i = 0; i < N; i++) work(1);

  expect("a static triangle", (60 + 61 + 62 + 63) / 32.0);
#pragma omp parallel for schedule(static)
  for (int i = 0; i < N; i++) work(i / 32.0);

  expect("a dynamic triangle downwards", 63 / 16.0);
#pragma omp parallel for schedule(dynamic)
  for (int i = N - 1; i >= 0; i--) work(i / 32.0);

  expect("large chunks", 16);
#pragma omp parallel for schedule(dynamic, 16)
  for (unsigned long long i = 0; i < N * (unsigned long long)is_parallel; i++) work(1);

  expect("guided", 4);
#pragma omp parallel for schedule(guided)
  for (int i = 0; i < N; i++) work(1);

  for (omp_sched_t kind : {omp_sched_static, omp_sched_dynamic}) {
    omp_set_schedule(kind, 0);
    expect("runtime", kind == omp_sched_static ? (60 + 61 + 62 + 63) / 32.0 : 63 / 16.0);
#pragma omp parallel for schedule(runtime)
    for (int i = 0; i < N; i++) work((N - 1 - i) / 32.0);
  }

  expect("a reduction", 4);
  long sums[4] = {};
#pragma omp parallel for reduction(+ : sums)
  for (int i = 0; i < N; i++) work(1), sums[i % 4]++;
  done += sums[3];

  expect("nested", 4);
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
#pragma omp parallel for num_threads(8) schedule(dynamic)
  for (int i = 0; i < N / 2; i++) work(1);
}

static void shares() {
  expect("the imbalance moves", 16);
#pragma omp parallel
  for (int step = 0; step < 4; step++) {
    work(omp_get_thread_num() == step ? 4 : 0);
#pragma omp barrier
  }

  expect("single with copies", 12);
#pragma omp parallel
  {
    int units;
#pragma omp single copyprivate(units)
    work(8), units = 4;
    work(units);
  }

  expect("singles beside a loop", 4);
#pragma omp parallel
  {
#pragma omp single nowait
    work(3);
#pragma omp single nowait
    work(3);
#pragma omp for schedule(dynamic)
    for (int i = 0; i < N - 6; i++) work(1);
  }

  expect("sections", 8);
#pragma omp parallel sections
  {
    work(4);
#pragma omp section
    work(8);
#pragma omp section
    work(4);
  }
}

static void queues() {
  expect("critical", N, "critical section");
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
#pragma omp critical
    work(1);
  }

  expect("two names", N / 2, "critical section");
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
    if (i < N / 2) {
#pragma omp critical(low)
      work(1);
    } else {
#pragma omp critical(high)
      work(1);
    }
  }

  expect("a nested lock", N, "lock");
  omp_nest_lock_t lock;
  omp_init_nest_lock(&lock);
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < N; i++) {
    omp_set_nest_lock(&lock);
    omp_set_nest_lock(&lock);
    omp_unset_nest_lock(&lock);
    work(1);
    omp_unset_nest_lock(&lock);
  }

  expect("std::mutex", N, "mutex");
  std::mutex mutex;
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
    std::lock_guard<std::mutex> guard(mutex);
    work(1);
  }

  expect("ordered", 1 + N / 2, "ordered section");
#pragma omp parallel for ordered schedule(dynamic)
  for (int i = 0; i < N; i++) {
    work(1);
#pragma omp ordered
    work(0.5);
  }
}

#define ON_ONE_THREAD _Pragma("omp parallel") _Pragma("omp single")

static void tasks() {
  std::vector<int> ones(3, 1);
  expect("tasks with copies", 16);
  ON_ONE_THREAD for (int i = 0; i < N; i++) {
#pragma omp task firstprivate(ones)
    work(4 * ones[2]);
  }

  expect("taskwait", N / 4);
  ON_ONE_THREAD for (int i = 0; i < N; i++) {
#pragma omp task
    work(1);
    if (i % 4 == 3) {
#pragma omp taskwait
    }
  }

  expect("undeferred", 16);
  ON_ONE_THREAD for (int i = 0; i < 16; i++) {
#pragma omp task if (i < 0)
    work(1);
  }

  expect("a group waits for grandchildren", 12);
  ON_ONE_THREAD {
#pragma omp taskgroup
#pragma omp task
#pragma omp task
    work(8);
    work(4);
  }

  int cells[2];
  expect("two chains", N / 2);
  ON_ONE_THREAD for (int i = 0; i < N; i++) {
#pragma omp task depend(inout : cells[i % 2])
    work(1);
  }

  expect("readers between writers", 12);
  ON_ONE_THREAD {
#pragma omp task depend(out : cells[0])
    work(4);
    for (int i = 0; i < 8; i++) {
#pragma omp task depend(in : cells[0])
      work(4);
    }
#pragma omp task if (0) depend(out : cells[0])
    work(4);
  }

  long count = 0;
  expect("taskloop", 8 + 4);
  ON_ONE_THREAD {
#pragma omp taskloop num_tasks(8) firstprivate(ones) reduction(+ : count)
    for (int i = 0; i < N; i++) work(ones[0]), count++;
    work(4);
  }
  done += count;

  expect("recursion", 8);
  ON_ONE_THREAD halve(2 * N);
}

static void unfollowed() {
  expect("doacross", 32);
#pragma omp parallel for ordered(1)
  for (int i = 0; i < 32; i++) {
    work(1);
#pragma omp ordered depend(sink : i - 1)
#pragma omp ordered depend(source)
  }
}

int main(int count, char **) {
  loops(count);
  shares();
  queues();
  tasks();
  unfollowed();
  return done != 1613 + 5 * omp_get_max_threads();
}
