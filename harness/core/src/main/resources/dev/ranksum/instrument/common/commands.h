/* MPI has a spawned process started by its launcher, which knows nothing of a rank's wrapper. So each
 * command becomes "env WRAPPER COMMAND". */

struct spawn {
  int count;
  char **commands;
  char ***arguments;
};

static struct spawn wrap_spawn(int count, char **commands, char ***arguments, char *wrapper) {
  struct spawn spawn = {count, allocated(calloc(count + 1, sizeof(char *))),
                        allocated(calloc(count + 1, sizeof(char **)))};
  for (int i = 0; i < count; i++) {
    int length = 0;
    while (arguments != NULL && arguments[i] != NULL && arguments[i][length] != NULL) {
      length++;
    }
    char **words = allocated(calloc(length + 3, sizeof *words));
    words[0] = wrapper;
    words[1] = commands[i];
    for (int j = 0; j < length; j++) {
      words[2 + j] = arguments[i][j];
    }
    spawn.commands[i] = "/usr/bin/env";
    spawn.arguments[i] = words;
  }
  return spawn;
}

static void free_spawn(struct spawn spawn) {
  for (int i = 0; i < spawn.count; i++) {
    free(spawn.arguments[i]);
  }
  free(spawn.arguments);
  free(spawn.commands);
}
