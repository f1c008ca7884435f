/* Reads the instructions that objdump has found, as bytes in hexadecimal. Prints each that it gives another length. */
#include <stdint.h>
#include <stdio.h>

#include "instructions.h"

int main(void) {
  long known = 0;
  for (char line[256]; fgets(line, sizeof line, stdin) != NULL;) {
    unsigned char bytes[32] = {0};
    int length = 0;
    while (length < 15 && sscanf(line + 3 * length, "%2hhx", bytes + length) == 1) {
      length++;
    }
    int found = decode(bytes).length;
    /* To objdump, a wait belongs to the instruction after it. */
    if (found != length && found != 0 && bytes[0] != 0x9b) {
      printf("%d bytes: %s", found, line);
      return 1;
    }
    known += found != 0;
  }
  return known < 100000;
}
