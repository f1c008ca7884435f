/* Finds the length of an x86-64 instruction, and where it goes on. */

struct instruction {
  const unsigned char *start;
  /* 0 for an instruction that is not known. */
  int length;
  enum { PLAIN, SYSTEM_CALL, BRANCH, JUMP, COMPUTED_JUMP, RETURN, FIXED_IN_PLACE } flow;
  /* Where a direct branch, jump or call leads. */
  const unsigned char *target;
  /* Where it holds a distance from its own end to some data; 0 if it has none. */
  int distance_at;
};

/* What follows each opcode. Lower case is a constant: b a byte, w two, d four, z two or four, v up to
 * eight, q eight. m is an operand, and B and Z are an operand with a constant. t is a test or one of
 * its group. p is a prefix, and ? is not known. */
static const char after_one_byte[] =
    "mmmmbz??mmmmbz??" "mmmmbz??mmmmbz??" "mmmmbzp?mmmmbzp?" "mmmmbzp?mmmmbzp?"
    "pppppppppppppppp" "................" "???mppppzZbB...." "bbbbbbbbbbbbbbbb"
    "BZ?Bmmmmmmmmmmmm" "..........?....." "qqqq....bz......" "bbbbbbbbvvvvvvvv"
    "BBw.??BZ?.w..b?." "mmmm???.mmmmmmmm" "bbbbbbbbdd?b...." "p.pp..tt......mm";
static const char after_two_bytes[] =
    "mmmm?.....?.?m??" "mmmmmmmmmmmmmmmm" "mmmm????mmmmmmmm" "......?.????????"
    "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "BBBBmmm.mm??mmmm"
    "dddddddddddddddd" "mmmmmmmmmmmmmmmm" "...mBm??...mBmmm" "mmmmmmmmmmBmmmmm"
    "mmBmBBBm........" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm" "mmmmmmmmmmmmmmmm";

static int32_t four_bytes_at(const void *place) {
  int32_t value;
  __builtin_memcpy(&value, place, sizeof value);
  return value;
}

static const unsigned char *after_the_operand(const unsigned char *at, struct instruction *found) {
  int mode = *at >> 6;
  int base = *at++ & 7;
  if (mode == 0 && base == 5) {
    found->distance_at = at - found->start;
  } else if (mode != 3 && base == 4) {
    base = *at++ & 7;
  }
  return at + (mode == 1 ? 1 : mode == 2 || (mode == 0 && base == 5) ? 4 : 0);
}

/* The flow of an opcode of one byte. Some have three more bits in their operand. */
static int flow_of(int opcode, int more) {
  if (opcode >> 4 == 7) {
    return BRANCH;
  } else if (opcode == 0xe9 || opcode == 0xeb) {
    return JUMP;
  } else if (opcode == 0xc2 || opcode == 0xc3 || opcode == 0xf4) {
    return RETURN;
  } else if (opcode == 0xff && (more == 4 || more == 5)) {
    return COMPUTED_JUMP;
  }
  /* Calls, loops, traps and the start of a transaction. */
  return opcode == 0xe8 || (opcode == 0xff && (more == 2 || more == 3)) || (opcode >= 0xe0 && opcode <= 0xe3) ||
                 (opcode >= 0xca && opcode <= 0xcf) || (opcode == 0xc7 && more == 7)
             ? FIXED_IN_PLACE
             : PLAIN;
}

static struct instruction decode(const unsigned char *start) {
  struct instruction found = {start};
  const unsigned char *at = start;
  int is_narrow = 0;
  int is_wide = 0;
  for (; after_one_byte[*at] == 'p' && at < start + 14; at++) {
    is_narrow |= *at == 0x66;
    is_wide = *at >> 3 == 9;
  }
  /* The table that the opcode is from: 0 for one byte, then those after 0f, 0f 38 and 0f 3a. */
  int table = 0;
  if (*at == 0x0f) {
    table = at[1] == 0x38 ? 2 : at[1] == 0x3a ? 3 : 1;
    at += table == 1 ? 1 : 2;
  } else if (*at == 0xc5 || *at == 0xc4 || *at == 0x62) {
    table = *at == 0xc5 ? 1 : at[1] & (*at == 0xc4 ? 31 : 7);
    at += *at == 0xc5 ? 2 : *at == 0xc4 ? 3 : 4;
  }
  int opcode = *at++;
  int more = *at >> 3 & 7;
  char rest = table == 0 ? after_one_byte[opcode] : table == 1 ? after_two_bytes[opcode] : table > 3 ? '?' : "mB"[table - 2];
  rest = rest != 't' ? rest : more > 1 ? 'm' : opcode == 0xf6 ? 'B' : 'Z';
  if (rest == '?' || rest == 'p') {
    return found;
  }
  if (rest == 'm' || rest == 'B' || rest == 'Z') {
    at = after_the_operand(at, &found);
  }
  int word = is_narrow && !is_wide ? 2 : 4;
  switch (rest) {
    case 'b': case 'B': at += 1; break;
    case 'w': at += 2; break;
    case 'd': at += 4; break;
    case 'q': at += 8; break;
    case 'z': case 'Z': at += word; break;
    case 'v': at += is_wide ? 8 : word; break;
  }
  found.length = at - start;
  found.flow = table == 0 ? flow_of(opcode, more) : rest == 'd' ? BRANCH : table == 1 && opcode == 5 ? SYSTEM_CALL : PLAIN;
  if (rest == 'd') {
    found.target = at + four_bytes_at(at - 4);
  } else if (rest == 'b' && found.flow != PLAIN && opcode != 0xcd) {
    found.target = at + (signed char)at[-1];
  }
  return found;
}
