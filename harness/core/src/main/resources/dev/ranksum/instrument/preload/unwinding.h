/* How to get from a frame to its caller's. The compiler's unwinder works that out anew for each frame of
 * each walk, which takes a hundred times as long as an allocation. So the simple cases are read once
 * from the same tables, on x86-64, and all others are left to it. */
#include <unwind.h>

struct rule {
  enum { UNKNOWN_RULE, BY_STACK, BY_BASE, OUTERMOST } way;
  /* From the stack or the base pointer to the caller's stack pointer. */
  int offset;
  /* From there to the caller's base pointer; 0 if that is still in its register. */
  int saved_base;
};

#if defined(__x86_64__) && !defined(__ILP32__)

enum { BASE_REGISTER = 6, STACK_REGISTER = 7, RETURN_REGISTER = 16, SIZE_OF_A_WORD = 8 };

struct description_bases {
  void *text, *data, *function;
};

extern const void *find_description(void *instruction, struct description_bases *) __asm__("_Unwind_Find_FDE");

struct reading {
  const unsigned char *at;
  uintptr_t reached;
  struct row {
    int frame_register, offset, saved_base, saved_return;
  } row, remembered[8];
  int depth;
};

static unsigned long read_number(struct reading *reading) {
  unsigned long number = 0;
  for (int shift = 0; shift == 0 || reading->at[-1] & 0x80; shift += 7) {
    number |= (unsigned long)(*reading->at++ & 0x7f) << shift % 64;
  }
  return number;
}

static uint32_t read_bytes(struct reading *reading, int count) {
  uint32_t number = 0;
  memcpy(&number, reading->at, count);
  reading->at += count;
  return number;
}

static void note_saved(struct row *row, unsigned long which, int offset) {
  row->saved_base = which == BASE_REGISTER ? offset : row->saved_base;
  row->saved_return = which == RETURN_REGISTER ? offset : row->saved_return;
}

/* Follows DWARF's call frame instructions up to an address. Returns whether all were known. */
static int read_rows(struct reading *reading, const unsigned char *end, uintptr_t instruction) {
  enum { NOTHING, ADVANCE_1 = 2, ADVANCE_2, ADVANCE_4, UNDEFINED = 7, REMEMBER = 10, RECALL, FRAME, FRAME_REGISTER,
         FRAME_OFFSET, SIZE_OF_ARGUMENTS = 0x2e, ADVANCE = 0x40, SAVED = 0x80, RESTORED = 0xc0 };
  struct row *row = &reading->row;
  while (reading->at < end && reading->reached <= instruction) {
    int code = *reading->at++;
    switch (code >= ADVANCE ? code & RESTORED : code) {
      case NOTHING:
        break;
      case ADVANCE:
        reading->reached += code - ADVANCE;
        break;
      case ADVANCE_1:
      case ADVANCE_2:
      case ADVANCE_4:
        reading->reached += read_bytes(reading, 1 << (code - ADVANCE_1));
        break;
      case SAVED:
        note_saved(row, code - SAVED, -SIZE_OF_A_WORD * (int)read_number(reading));
        break;
      case RESTORED:
        note_saved(row, code - RESTORED, code - RESTORED == RETURN_REGISTER ? -SIZE_OF_A_WORD : 0);
        break;
      case UNDEFINED:
        note_saved(row, read_number(reading), 0);
        break;
      case REMEMBER:
        if (reading->depth == sizeof reading->remembered / sizeof *row) {
          return 0;
        }
        reading->remembered[reading->depth++] = *row;
        break;
      case RECALL:
        if (reading->depth == 0) {
          return 0;
        }
        *row = reading->remembered[--reading->depth];
        break;
      case FRAME:
        row->frame_register = read_number(reading);
        row->offset = read_number(reading);
        break;
      case FRAME_REGISTER:
        row->frame_register = read_number(reading);
        break;
      case FRAME_OFFSET:
        row->offset = read_number(reading);
        break;
      case SIZE_OF_ARGUMENTS:
        read_number(reading);
        break;
      default:
        return 0;
    }
  }
  return 1;
}

/* Leaves the reading after the length of an entry of the tables, and returns the entry's end. */
static const unsigned char *enter_entry(struct reading *reading, const unsigned char *entry) {
  reading->at = entry;
  uint32_t length = read_bytes(reading, 4);
  return reading->at + length;
}

static struct rule rule_at(uintptr_t instruction) {
  struct description_bases bases;
  const unsigned char *description = find_description((void *)instruction, &bases);
  if (description == NULL) {
    return (struct rule){OUTERMOST};
  }
  struct reading reading = {description + 4, (uintptr_t)bases.function};
  const unsigned char *end = enter_entry(&reading, description + 4 - read_bytes(&reading, 4));
  /* Version 1, with or without a handler, steps of one byte and of one word, and the usual return register. */
  static const char plain[] = "\0\0\0\0\1zR\0\1\x78\x10", handling[] = "\0\0\0\0\1zPLR\0\1\x78\x10";
  size_t head = memcmp(reading.at, plain, sizeof plain - 1) == 0         ? sizeof plain - 1
                : memcmp(reading.at, handling, sizeof handling - 1) == 0 ? sizeof handling - 1
                                                                         : 0;
  if (head == 0) {
    return (struct rule){UNKNOWN_RULE};
  }
  reading.at += head + 1 + reading.at[head];
  enum { ADDRESSES_OF_FOUR_BYTES = 0x1b };
  if (reading.at[-1] != ADDRESSES_OF_FOUR_BYTES || !read_rows(&reading, end, instruction)) {
    return (struct rule){UNKNOWN_RULE};
  }
  end = enter_entry(&reading, description);
  reading.at += 12 + 1 + reading.at[12];
  int is_known = read_rows(&reading, end, instruction);
  struct row row = reading.row;
  if (is_known && row.saved_return == 0) {
    return (struct rule){OUTERMOST};
  }
  is_known &= row.saved_return == -SIZE_OF_A_WORD && (row.frame_register == STACK_REGISTER || row.frame_register == BASE_REGISTER);
  return (struct rule){!is_known ? UNKNOWN_RULE : row.frame_register == BASE_REGISTER ? BY_BASE : BY_STACK, row.offset,
                       row.saved_base};
}

/* The state of the function that has called this one. */
#define CALLER                                                                                          \
  ((struct cursor){(uintptr_t)__builtin_return_address(0), (uintptr_t)__builtin_frame_address(0) + 16, \
                   *(uintptr_t *)__builtin_frame_address(0)})

#else

static struct rule rule_at(uintptr_t instruction) {
  return (struct rule){UNKNOWN_RULE};
}

#define CALLER ((struct cursor){(uintptr_t)__builtin_return_address(0)})

#endif

/* A frame on this thread's stack: where it goes on, and its stack and base pointers at that point. */
struct cursor {
  uintptr_t address, stack, base;
};

static inline struct cursor caller_of(struct cursor at, struct rule rule) {
  uintptr_t stack = (rule.way == BY_BASE ? at.base : at.stack) + rule.offset;
  return (struct cursor){((uintptr_t *)stack)[-1], stack, rule.saved_base != 0 ? *(uintptr_t *)(stack + rule.saved_base) : at.base};
}
