/* Redirects every system call of the C library. Reads the address of each instruction that objdump has
 * found, and fails unless each change is one jump that begins where an instruction does. */
#define _GNU_SOURCE
#include <errno.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "redirect.h"

static char begins_an_instruction[1 << 23];
static unsigned char before[sizeof begins_an_instruction];

static int on_call(struct call *call) {
  return 0;
}

static int check(struct dl_phdr_info *library, size_t size, void *unused) {
  for (int i = 0; i < library->dlpi_phnum && strstr(library->dlpi_name, "/libc.so") != NULL; i++) {
    const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
    const unsigned char *code = (const unsigned char *)library->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X) != 0) {
      int jumps = 0;
      memcpy(before, code, segment->p_filesz);
      redirect(library);
      for (size_t at = 0; at < segment->p_filesz; at++) {
        if (code[at] != before[at]) {
          if (code[at] != 0xe9 || !begins_an_instruction[segment->p_vaddr + at]) {
            printf("a wrong change at %zx\n", segment->p_vaddr + at);
            exit(1);
          }
          at += JUMP_LENGTH - 1;
          jumps++;
        }
      }
      exit(jumps < 100);
    }
  }
  return 0;
}

int main(void) {
  for (size_t address; scanf("%zx:", &address) == 1 && address < sizeof begins_an_instruction;) {
    begins_an_instruction[address] = 1;
  }
  for (int number = 0; number < NUMBERS; number++) {
    want(number);
  }
  dl_iterate_phdr(check, NULL);
  return 1;
}
