/* Works once at each place of a process's life. With NAME it only works, and with LIBRARY it is a library. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "turns.h"

#if defined(NAME)

TURNS(NAME)

int main(void) {
  NAME();
  return 0;
}

#elif defined(LIBRARY)

__attribute__((constructor)) TURNS(in_a_constructor)
__attribute__((destructor)) TURNS(in_a_destructor)

#else

TURNS(before_a_fork)
TURNS(in_a_child)
TURNS(before_system)
TURNS(before_an_exec)
TURNS(in_a_handler)
TURNS(at_exit_)

static void handle(int signal) {
  in_a_handler();
}

int main(int count, char **arguments) {
  atexit(at_exit_);
  before_a_fork();
  if (fork() == 0) {
    in_a_child();
    _exit(0);
  }
  wait(NULL);
  before_system();
  if (system("exit 0") != 0) {
    return 1;
  }
  if (fork() == 0) {
    before_an_exec();
    execvp(arguments[1], arguments + 1);
    _exit(1);
  }
  wait(NULL);
  signal(SIGUSR1, handle);
  return raise(SIGUSR1);
}

#endif
