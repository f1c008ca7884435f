/* About 200,000 instructions, in a program that reads its environment and prints its path. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
  setlocale(LC_ALL, "");
  printf("%s %d\n", arguments[0], getenv("PAD") != NULL);
  for (volatile int turn = 0; turn < 30000; turn++) {
  }
  return 0;
}
