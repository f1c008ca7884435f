/* Has the system calls in a loaded library's code pass through on_call. Only the process's own copy of
 * the code changes.
 *
 * The instructions before a system call move to a stub, and a jump takes their place. The stub runs
 * them, asks on_call, and goes back to the system call or past it. So a call that on_call leaves alone
 * is made from its own address, where debuggers and pthread_cancel expect it. */
#include <cpuid.h>

#include "instructions.h"

/* The registers of a system call, as the entry pushes them. */
struct call {
  union {
    int number;
    long result;
  };
  long argument[6];
  uintptr_t base, instruction;
  /* Where the library goes on after the call. */
  uintptr_t site;
};

/* What lies between that and the library's stack pointer. */
#define RED_ZONE 128

/* The instrument's part. It returns whether it has made the call and set the result. */
static __attribute__((used)) int on_call(struct call *call) __asm__("ranksum_on_call");

/* A bit for each number that on_call is asked about. The entry has the same bound. */
#define NUMBERS 512
static __attribute__((used)) uint32_t wanted[NUMBERS / 32] __asm__("ranksum_wanted");
static __attribute__((used)) int has_xsave __asm__("ranksum_has_xsave");

static void want(int number) {
  wanted[number / 32] |= 1u << number % 32;
}

static int is_wanted(unsigned number) {
  return number < NUMBERS && wanted[number / 32] >> number % 32 & 1;
}

/* A system call keeps all registers but rcx and r11, the vector registers too, and the 128 bytes beneath
 * the stack. A stub puts the site in rcx, and the address of a syscall instruction in r11. To an
 * unwinder, the site has called the entry. */
extern __attribute__((visibility("hidden"))) const char ranksum_entry[];
__asm__(
    ".pushsection .text\n .type ranksum_entry, @function\n ranksum_entry:\n"
    ".cfi_startproc\n .cfi_def_cfa %rsp, 0\n .cfi_register %rip, %rcx\n"
    "  cmp $512, %eax\n  jae 1f\n  bt %eax, ranksum_wanted(%rip)\n  jc 2f\n"
    "1: jmp *%r11\n"
    "2: lea -128(%rsp), %rsp\n .cfi_def_cfa_offset 128\n"
    "  push %rcx\n .cfi_def_cfa_offset 136\n .cfi_offset %rip, -136\n"
    "  push %r11\n .cfi_def_cfa_offset 144\n"
    "  push %rbp\n .cfi_def_cfa_offset 152\n .cfi_offset %rbp, -152\n"
    "  mov %rsp, %rbp\n .cfi_def_cfa_register %rbp\n"
    "  push %r9\n  push %r8\n  push %r10\n  push %rdx\n  push %rsi\n  push %rdi\n  push %rax\n"
    "  mov %rsp, %rdi\n  sub $2688, %rsp\n  and $-64, %rsp\n"
    "  cmpl $0, ranksum_has_xsave(%rip)\n  jne 3f\n"
    "  fxsave (%rsp)\n  call ranksum_on_call\n  mov %eax, %ecx\n  fxrstor (%rsp)\n  jmp 4f\n"
    "3: xor %edx, %edx\n"
    ".irp at, 512, 520, 528, 536, 544, 552, 560, 568\n  mov %rdx, \\at(%rsp)\n .endr\n"
    "  mov $0xe6, %eax\n  xsave (%rsp)\n  call ranksum_on_call\n  mov %eax, %ecx\n"
    "  xor %edx, %edx\n  mov $0xe6, %eax\n  xrstor (%rsp)\n"
    "4: lea -56(%rbp), %rsp\n"
    "  pop %rax\n  pop %rdi\n  pop %rsi\n  pop %rdx\n  pop %r10\n  pop %r8\n  pop %r9\n"
    "  pop %rbp\n .cfi_def_cfa %rsp, 144\n .cfi_restore %rbp\n"
    "  pop %r11\n .cfi_def_cfa_offset 136\n"
    "  test %ecx, %ecx\n  jz 5f\n  add $2, %r11\n"
    "5: pop %rcx\n .cfi_def_cfa_offset 128\n .cfi_register %rip, %rcx\n"
    "  lea 128(%rsp), %rsp\n .cfi_def_cfa_offset 0\n"
    "  jmp *%r11\n"
    ".cfi_endproc\n .size ranksum_entry, . - ranksum_entry\n .popsection");

/* A system call that on_call does not see. It leaves errno alone, and a failure is a negative result. */
static inline long directly(long number, const long argument[6]) {
  register long fourth __asm__("r10") = argument[3];
  register long fifth __asm__("r8") = argument[4];
  register long sixth __asm__("r9") = argument[5];
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(argument[0]), "S"(argument[1]), "d"(argument[2]), "r"(fourth), "r"(fifth), "r"(sixth)
                   : "rcx", "r11", "memory");
  return number;
}

#define DIRECTLY(name, ...) directly(SYS_##name, (long[6]){__VA_ARGS__})

enum { JUMP_LENGTH = 5, LONGEST_STUB = 128, STUB_ROOM = 1 << 18, PAGE = 4096 };

/* One library's code, while it is redirected. */
struct code {
  const unsigned char *start, *end;
  /* A bit for each byte that something may jump to. */
  unsigned char *targets;
  /* The stubs, after the entry's address. */
  unsigned char *stubs, *unused;
  /* No byte before this may be changed a second time. */
  const unsigned char *changed_up_to;
};

static void mark_target(struct code *code, const unsigned char *target) {
  if (target >= code->start && target < code->end) {
    code->targets[(target - code->start) / 8] |= 1 << (target - code->start) % 8;
  }
}

static int is_target(const struct code *code, const unsigned char *place) {
  return code->targets[(place - code->start) / 8] >> (place - code->start) % 8 & 1;
}

/* A function's cold part lies far away, and jumps back into it. Every byte that could begin such a jump is taken for one. */
static void mark_far_targets(struct code *code) {
  for (const unsigned char *at = code->start + 1; at + JUMP_LENGTH <= code->end; at++) {
    if ((*at == 0xe9) | ((*at >> 4 == 8) & (at[-1] == 0x0f))) {
      mark_target(code, at + JUMP_LENGTH + four_bytes_at(at + 1));
    }
  }
}

static void put(struct code *code, const void *bytes, int length) {
  for (int i = 0; i < length; i++) {
    *code->unused++ = ((const volatile unsigned char *)bytes)[i];
  }
}

/* Writes an instruction that ends in the distance to a place. */
static void put_reaching(struct code *code, const char *opcode, int length, const void *place) {
  put(code, opcode, length);
  int32_t distance = (const unsigned char *)place - (code->unused + 4);
  put(code, &distance, 4);
}

static void put_moved(struct code *code, struct instruction moved) {
  unsigned char *copy = code->unused;
  if (moved.flow == BRANCH) {
    int condition = moved.start[moved.length - (moved.length < 6 ? 2 : 5)] & 15;
    put_reaching(code, (char[]){0x0f, 0x80 | condition}, 2, moved.target);
  } else if (moved.flow == JUMP) {
    put_reaching(code, "\xe9", 1, moved.target);
  } else {
    put(code, moved.start, moved.length);
    if (moved.distance_at != 0) {
      int32_t distance = four_bytes_at(copy + moved.distance_at) + (moved.start - copy);
      __builtin_memcpy(copy + moved.distance_at, &distance, 4);
    }
  }
}

static void put_the_question(struct code *code, const unsigned char *site, int is_moved) {
  put_reaching(code, "\x48\x8d\x0d", 3, site + 2);                           /* lea site, %rcx */
  put_reaching(code, "\x4c\x8d\x1d", 3, is_moved ? code->unused + 13 : site); /* lea syscall, %r11 */
  put_reaching(code, "\xff\x25", 2, code->stubs);                            /* jmp *entry */
}

/* Moves the instructions from one place up to another. The system call is among them, or follows them. */
static void move(struct code *code, const unsigned char *from, const unsigned char *to, const unsigned char *site) {
  unsigned char *stub = code->unused;
  for (const unsigned char *at = from; at < to; at += decode(at).length) {
    if (at == site) {
      put_the_question(code, site, 1);
    }
    put_moved(code, decode(at));
  }
  if (to == site) {
    put_the_question(code, site, 0);
  } else {
    put_reaching(code, "\xe9", 1, to);
  }
  struct __attribute__((packed)) {
    unsigned char opcode;
    int32_t distance;
  } jump = {0xe9, stub - (from + JUMP_LENGTH)};
  __builtin_memcpy((void *)from, &jump, JUMP_LENGTH);
  code->changed_up_to = to == site ? site + 2 : to;
}

/* Whether an instruction loads the number of a system call that is of no interest. */
static int loads_an_unwanted_number(struct instruction one) {
  int loads = (one.length == 5 && one.start[0] == 0xb8) ||
              (one.length == 7 && one.start[0] == 0x48 && one.start[1] == 0xc7 && one.start[2] == 0xc0);
  return loads && !is_wanted(four_bytes_at(one.start + one.length - 4));
}

/* Finds five bytes that nothing jumps into, and moves them. A computed jump may lead to any instruction.
 * The instructions before the system call are given with the nearest first. */
static void redirect_site(struct code *code, const unsigned char *site, const struct instruction *before,
                          const unsigned char *end, int has_computed_jumps) {
  if (!is_target(code, site) && loads_an_unwanted_number(*before)) {
    return;
  }
  const unsigned char *from = site;
  for (; site - from < JUMP_LENGTH && !is_target(code, from) && !(has_computed_jumps && from != site) &&
         before->length > 0 && (before->flow == PLAIN || before->flow == BRANCH) && before->start >= code->changed_up_to;
       before++) {
    from = before->start;
  }
  const unsigned char *to = site - from >= JUMP_LENGTH ? site : site + 2;
  for (int flow = PLAIN; to - from < JUMP_LENGTH; to += decode(to).length) {
    if (to >= end || has_computed_jumps || is_target(code, to) || flow == JUMP || flow == RETURN) {
      return;
    }
    flow = decode(to).flow;
    if (flow == FIXED_IN_PLACE || flow == SYSTEM_CALL) {
      return;
    }
  }
  if ((to == site || !has_computed_jumps) && code->unused + LONGEST_STUB <= code->stubs + STUB_ROOM) {
    move(code, from, to, site);
  }
}

/* Leaves a function alone unless its instructions end just where it does. */
static void redirect_function(struct code *code, const unsigned char *start, const unsigned char *end) {
  int has_computed_jumps = 0;
  for (const unsigned char *at = start; at != end;) {
    struct instruction one = decode(at);
    if (one.length == 0 || one.length > end - at) {
      return;
    }
    has_computed_jumps |= one.flow == COMPUTED_JUMP;
    mark_target(code, one.target);
    at += one.length;
  }
  struct instruction before[JUMP_LENGTH + 1] = {{0}};
  for (const unsigned char *at = start; at < end;) {
    struct instruction one = decode(at);
    if (one.flow == SYSTEM_CALL && one.length == 2) {
      redirect_site(code, at, before, end, has_computed_jumps);
    }
    for (int i = JUMP_LENGTH - 1; i > 0; i--) {
      before[i] = before[i - 1];
    }
    before[0] = one;
    at = at + one.length > code->changed_up_to ? at + one.length : code->changed_up_to;
  }
}

static int may_hold_a_system_call(const unsigned char *start, const unsigned char *end) {
  int found = 0;
  for (const unsigned char *at = start; at + 1 < end; at++) {
    found |= (at[0] == 0x0f) & (at[1] == 0x05);
  }
  return found;
}

/* The entry of a signal's trampoline begins a byte before its code, within another instruction. So only the
 * entries of plain functions are trusted, with or without a handler of exceptions. */
static int is_a_plain_function(const unsigned char *link) {
  const char *augmentation = (const char *)link - four_bytes_at(link) + 9;
  return augmentation[strspn(augmentation, "zPLR")] == '\0';
}

/* The unwinder's index tells where each function begins, and leads to its length. */
static void redirect_functions(struct code *code, const unsigned char *index) {
  /* Version 1, with the encodings that all linkers use. */
  int count = four_bytes_at(index) == 0x3b031b01 ? four_bytes_at(index + 8) : 0;
  for (int i = 0; i < count; i++) {
    const unsigned char *start = index + four_bytes_at(index + 12 + 8 * i);
    const unsigned char *range = index + four_bytes_at(index + 16 + 8 * i) + 8;
    const unsigned char *end = start + four_bytes_at(range + 4);
    if (range + four_bytes_at(range) == start && start >= code->start && start < end && end <= code->end &&
        may_hold_a_system_call(start, end) && is_a_plain_function(range - 4)) {
      redirect_function(code, start, end);
    }
  }
}

static long map_pages(uintptr_t near, size_t size) {
  return DIRECTLY(mmap, near, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

/* Memory that a jump from the code can reach, or NULL. */
static unsigned char *map_stubs(const struct code *code) {
  const long reach = 1 << 30;
  for (long below = 0; below < reach; below += 1 << 24) {
    long found = map_pages(below == 0 ? 0 : ((long)code->start & -PAGE) - below, STUB_ROOM);
    if (found > 0 && labs(found - (long)code->start) < reach) {
      return (unsigned char *)found;
    } else if (found > 0) {
      DIRECTLY(munmap, found, STUB_ROOM);
    }
  }
  return NULL;
}

/* Returns 0, or the number of the error for which the code is left as it was. */
static int redirect_code(const unsigned char *start, size_t size, const unsigned char *index) {
  struct code code = {start, start + size};
  long page = (long)start & -PAGE;
  long targets = map_pages(0, size / 8 + 1);
  code.targets = (unsigned char *)targets;
  code.stubs = code.unused = map_stubs(&code);
  if (targets < 0 || code.stubs == NULL) {
    return ENOMEM;
  }
  /* Both stay executable, since another thread may be running the code. */
  const int all = PROT_READ | PROT_WRITE | PROT_EXEC;
  long refusal = DIRECTLY(mprotect, (long)code.stubs, STUB_ROOM, all);
  refusal = refusal < 0 ? refusal : DIRECTLY(mprotect, page, (long)code.end - page, all);
  if (refusal == 0) {
    put(&code, &(const void *){ranksum_entry}, sizeof(void *));
    mark_far_targets(&code);
    redirect_functions(&code, index);
    DIRECTLY(mprotect, (long)code.stubs, STUB_ROOM, PROT_READ | PROT_EXEC);
    DIRECTLY(mprotect, page, (long)code.end - page, PROT_READ | PROT_EXEC);
  }
  DIRECTLY(munmap, targets, size / 8 + 1);
  return -refusal;
}

/* Returns 0, or the number of an error. */
static int redirect(const struct dl_phdr_info *library) {
  unsigned features[4];
  has_xsave = __get_cpuid(1, features, features + 1, features + 2, features + 3) && (features[2] & bit_OSXSAVE) != 0;
  const unsigned char *base = (const unsigned char *)library->dlpi_addr;
  const ElfW(Phdr) *segments = library->dlpi_phdr;
  const unsigned char *index = NULL;
  for (int i = 0; i < library->dlpi_phnum; i++) {
    index = segments[i].p_type == PT_GNU_EH_FRAME ? base + segments[i].p_vaddr : index;
  }
  int error = 0;
  for (int i = 0; i < library->dlpi_phnum && index != NULL && error == 0; i++) {
    if (segments[i].p_type == PT_LOAD && segments[i].p_flags == (PF_R | PF_X)) {
      error = redirect_code(base + segments[i].p_vaddr, segments[i].p_filesz, index);
    }
  }
  return error;
}
