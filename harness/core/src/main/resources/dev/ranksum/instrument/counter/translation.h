/* Adds the counting to a block of VEX's intermediate code. */

/* What a division or a square root adds to a thread's clock, beyond the 1 of any instruction. */
enum { SURCHARGE = 15 };

enum { LONGEST_STUB = 6 };

#ifdef VG_BIGENDIAN
#define BYTE_ORDER_OF_HOST Iend_BE
#else
#define BYTE_ORDER_OF_HOST Iend_LE
#endif

/* The block that is being written, and the segment of it that has not been counted yet. */
static struct translation {
  IRSB *block;
  Int stack_offset;
  DiEpoch epoch;
  Bool is_own;
  /* There is room for one for each instruction and each branch of the block. */
  struct instruction *instructions;
  UInt length;
  UInt first_of_segment;
  Addr next_address;
  UWord last_line;
  UInt line_count;
  UInt access_count;
  ULong surcharge;
  ULong atomics;
  Bool is_slow;
  /* The last access of the current instruction, if it was a read. */
  IRExpr *read;
  Int read_size;
} current;

static struct use lines_of_segment[MOST_ACCESSES];
static struct use accesses_of_segment[MOST_ACCESSES];

static IRExpr *word(ULong value) {
  return IRExpr_Const(IRConst_U64(value));
}

static IRExpr *pointer(const void *address) {
  return word((Addr)address);
}

static IRExpr *temporary(IRType type, IRExpr *value) {
  IRTemp name = newIRTemp(current.block->tyenv, type);
  addStmtToIRSB(current.block, IRStmt_WrTmp(name, value));
  return IRExpr_RdTmp(name);
}

static IRExpr *compute(IROp operation, IRExpr *left, IRExpr *right) {
  return temporary(Ity_I64, IRExpr_Binop(operation, left, right));
}

static IRExpr *compare(IROp operation, IRExpr *left, IRExpr *right) {
  return temporary(Ity_I1, IRExpr_Binop(operation, left, right));
}

static IRExpr *load(const void *address) {
  return temporary(Ity_I64, IRExpr_Load(BYTE_ORDER_OF_HOST, Ity_I64, pointer(address)));
}

static void store(void *address, IRExpr *value) {
  addStmtToIRSB(current.block, IRStmt_Store(BYTE_ORDER_OF_HOST, pointer(address), value));
}

static IRExpr *stack_pointer(void) {
  return temporary(Ity_I64, IRExpr_Get(current.stack_offset, Ity_I64));
}

/* Whether the thread is counted, and a condition holds if there is one. */
static IRExpr *is_counted_and(IRExpr *condition) {
  IRExpr *mask = load(&now.mask);
  if (condition != NULL) {
    mask = compute(Iop_And64, mask, temporary(Ity_I64, IRExpr_Unop(Iop_1Uto64, condition)));
  }
  return compare(Iop_CmpNE64, mask, word(0));
}

/* VEX must know that the function writes memory, or it would move loads past the call. */
static void call(void *function, IRExpr **arguments, IRExpr *condition) {
  IRDirty *helper = unsafeIRDirty_0_N(0, NAME, VG_(fnptr_to_fnentry)(function), arguments);
  helper->guard = condition != NULL ? condition : helper->guard;
  helper->mFx = Ifx_Modify;
  helper->mAddr = pointer(&now);
  helper->mSize = sizeof now;
  addStmtToIRSB(current.block, IRStmt_Dirty(helper));
}

static void add_while_counted(ULong *sum, ULong amount) {
  if (amount > 0) {
    store(sum, compute(Iop_Add64, load(sum), compute(Iop_And64, load(&now.mask), word(amount))));
  }
}

static struct instruction *current_instruction(void) {
  return current.is_own ? NULL : &current.instructions[current.length - 1];
}

static struct segment *end_the_segment(void) {
  UInt length = current.is_own ? 0 : current.length - current.first_of_segment;
  UInt uses = current.line_count + current.access_count;
  struct segment *segment = permanent(sizeof *segment + uses * sizeof *segment->uses);
  *segment = (struct segment){.length = length, .line_count = current.line_count, .use_count = current.access_count,
                              .instructions = current.instructions + current.first_of_segment, .next = segments, .epoch = current.epoch};
  for (UInt i = 0; i < length; i++) {
    segment->count += segment->instructions[i].count;
    segment->accesses += segment->instructions[i].accesses;
  }
  VG_(memcpy)(segment->uses, lines_of_segment, current.line_count * sizeof *segment->uses);
  VG_(memcpy)(segment->uses + current.line_count, accesses_of_segment, current.access_count * sizeof *segment->uses);
  segments = length > 0 ? segment : segments;
  if (simulates_caches && length + uses > 0) {
    call(runner_of(segment), mkIRExprVec_1(pointer(segment)), NULL);
  } else if (length > 0) {
    IRExpr *mask = load(&now.mask);
    store(&segment->runs, compute(Iop_Sub64, load(&segment->runs), mask));
    store(&now.cost.instructions, compute(Iop_Add64, load(&now.cost.instructions), compute(Iop_And64, mask, word(segment->count))));
  }
  if (!current.is_own) {
    add_while_counted(&now.surcharge, current.surcharge);
    add_while_counted(&now.atomics, current.atomics);
  }
  current.first_of_segment = current.length;
  current.line_count = current.access_count = current.surcharge = current.atomics = 0;
  current.read = NULL;
  return segment;
}

static void start_an_instruction(Addr address, UInt size) {
  current.instructions[current.length++] = (struct instruction){address, 1};
  current.next_address = address + size;
  current.is_slow = False;
  current.read = NULL;
  for (UWord line = address >> LINE_BITS; simulates_caches && line << LINE_BITS < address + size; line++) {
    if (line != current.last_line) {
      tl_assert(current.line_count < MOST_ACCESSES);
      lines_of_segment[current.line_count++] = (struct use){line, current_instruction()};
      current.last_line = line;
    }
  }
}

/* An instruction that reads a place and then writes it makes one access. A condition of NULL always holds. */
static void note_an_access(IRExpr *address, Int size, Bool writes, IRExpr *condition) {
  if (!simulates_caches) {
    return;
  }
  Bool writes_back = writes && condition == NULL && current.read != NULL && current.read_size == size && eqIRAtom(current.read, address);
  current.read = writes || condition != NULL ? NULL : address;
  current.read_size = size;
  if (writes_back) {
    return;
  }
  if (current.first_of_segment == current.length) {
    current.instructions[current.length].address = current.instructions[current.length - 1].address;
    current.length++;
  }
  current.instructions[current.length - 1].accesses++;
  tl_assert(current.access_count < MOST_ACCESSES);
  store(&addresses[current.access_count], condition == NULL ? address : temporary(Ity_I64, IRExpr_ITE(condition, address, word(NOWHERE))));
  accesses_of_segment[current.access_count++] = (struct use){VG_MIN(size, 1 << LINE_BITS) - 1, current_instruction()};
}

static Bool divides(const IRExpr *value) {
  IROp operation = value->tag == Iex_Unop    ? value->Iex.Unop.op
                   : value->tag == Iex_Binop ? value->Iex.Binop.op
                   : value->tag == Iex_Triop ? value->Iex.Triop.details->op
                                             : Iop_INVALID;
  switch (operation) {
    case Iop_DivU32: case Iop_DivS32: case Iop_DivU64: case Iop_DivS64:
    case Iop_DivModU32to32: case Iop_DivModS32to32: case Iop_DivModU64to32: case Iop_DivModS64to32:
    case Iop_DivModU64to64: case Iop_DivModS64to64: case Iop_DivModU128to64: case Iop_DivModS128to64:
    case Iop_DivF32: case Iop_DivF64: case Iop_DivF64r32: case Iop_DivF128:
    case Iop_Div32F0x4: case Iop_Div32Fx4: case Iop_Div32Fx8: case Iop_Div64F0x2: case Iop_Div64Fx2: case Iop_Div64Fx4:
    case Iop_SqrtF32: case Iop_SqrtF64: case Iop_SqrtF128:
    case Iop_Sqrt32F0x4: case Iop_Sqrt32Fx4: case Iop_Sqrt32Fx8: case Iop_Sqrt64F0x2: case Iop_Sqrt64Fx2: case Iop_Sqrt64Fx4:
      return True;
    default:
      return False;
  }
}

static Int size_of(const IRExpr *value) {
  return sizeofIRType(typeOfIRExpr(current.block->tyenv, value));
}

static void note_a_value(IRExpr *value) {
  if (value->tag == Iex_Load) {
    note_an_access(value->Iex.Load.addr, sizeofIRType(value->Iex.Load.ty), False, NULL);
  } else if (!current.is_slow && divides(value)) {
    current.is_slow = True;
    current.surcharge += SURCHARGE;
  }
}

static void note_a_guarded_load(const IRLoadG *read) {
  IRType widened, loaded;
  typeOfIRLoadGOp(read->cvt, &widened, &loaded);
  note_an_access(read->addr, sizeofIRType(loaded), False, read->guard);
}

/* A store without data is the load of a pair. */
static void note_a_linked_access(const IRStmt *statement) {
  IRExpr *data = statement->Ist.LLSC.storedata;
  Int size = data != NULL ? size_of(data) : sizeofIRType(typeOfIRTemp(current.block->tyenv, statement->Ist.LLSC.result));
  note_an_access(statement->Ist.LLSC.addr, size, data != NULL, NULL);
  current.atomics += data != NULL;
}

static void note_a_direct_jump(Addr target, IRExpr *condition) {
  struct instruction *site = current_instruction();
  if (site != NULL && target != current.next_address && target != site->address && target != current.instructions->address &&
      leaves_the_function(site->address, target)) {
    call(on_a_jump, mkIRExprVec_3(pointer(site), word(target), stack_pointer()), is_counted_and(condition));
  }
}

/* The other exits are faults, such as that of a vector which is not aligned. */
static Bool is_a_branch(const IRStmt *statement) {
  IRJumpKind kind = statement->tag == Ist_Exit ? statement->Ist.Exit.jk : Ijk_INVALID;
  return kind == Ijk_Boring || kind == Ijk_Call || kind == Ijk_Ret;
}

static void note_a_statement(const IRStmt *statement) {
  switch (statement->tag) {
    case Ist_IMark:
      start_an_instruction(statement->Ist.IMark.addr, statement->Ist.IMark.len);
      break;
    case Ist_WrTmp:
      note_a_value(statement->Ist.WrTmp.data);
      break;
    case Ist_Store:
      note_an_access(statement->Ist.Store.addr, size_of(statement->Ist.Store.data), True, NULL);
      break;
    case Ist_LoadG:
      note_a_guarded_load(statement->Ist.LoadG.details);
      break;
    case Ist_StoreG: {
      const IRStoreG *write = statement->Ist.StoreG.details;
      note_an_access(write->addr, size_of(write->data), True, write->guard);
      break;
    }
    case Ist_CAS: {
      const IRCAS *swap = statement->Ist.CAS.details;
      current.read = NULL;
      note_an_access(swap->addr, size_of(swap->dataLo) * (swap->dataHi != NULL ? 2 : 1), True, NULL);
      current.atomics++;
      break;
    }
    case Ist_LLSC:
      note_a_linked_access(statement);
      break;
    case Ist_Dirty: {
      const IRDirty *helper = statement->Ist.Dirty.details;
      if (helper->mFx != Ifx_None) {
        note_an_access(helper->mAddr, helper->mSize, helper->mFx == Ifx_Write, NULL);
      }
      break;
    }
    case Ist_Exit:
      if (is_a_branch(statement)) {
        end_the_segment();
        note_a_direct_jump(statement->Ist.Exit.dst->Ico.U64, statement->Ist.Exit.guard);
      }
      break;
    default:
      break;
  }
}

/* An indirect jump can only leave its function once that has given back its part of the stack. */
static void note_an_indirect_jump(IRExpr *target, struct segment *last) {
  IRExpr *stack = stack_pointer();
  IRExpr *may_leave = is_counted_and(compare(Iop_CmpEQ64, compute(Iop_Add64, stack, word(RETURN_ADDRESS)), load(&now.level)));
  if (current.is_own || (current.length <= LONGEST_STUB && !is_in_the_text(current.epoch, current.instructions->address))) {
    call(on_a_stub, mkIRExprVec_2(pointer(last), target), may_leave);
  } else {
    call(on_a_jump, mkIRExprVec_3(pointer(current_instruction()), target, stack), may_leave);
  }
}

static void end_the_block(IRJumpKind kind, IRExpr *target) {
  struct segment *last = end_the_segment();
  if (kind == Ijk_Call) {
    call(on_a_call, mkIRExprVec_3(pointer(current_instruction()), target, stack_pointer()), is_counted_and(NULL));
  } else if (kind == Ijk_Ret) {
    IRExpr *stack = stack_pointer();
    call(on_a_return, mkIRExprVec_1(stack), compare(Iop_CmpLE64U, load(&now.level), stack));
  } else if (kind == Ijk_Boring && target->tag == Iex_Const) {
    note_a_direct_jump(target->Iex.Const.con->Ico.U64, NULL);
  } else if (kind == Ijk_Boring) {
    note_an_indirect_jump(target, last);
  }
}

static Bool is_getenv(const HChar *object, Addr address) {
  const HChar *name;
  return VG_(strstr)(object, "/libc") != NULL && VG_(get_fnname_if_entry)(current.epoch, address, &name) &&
         VG_(strcmp)(name, "getenv") == 0;
}

static IRSB *translate(VgCallbackClosure *closure, IRSB *block, const VexGuestLayout *layout, const VexGuestExtents *extents,
                       const VexArchInfo *machine, IRType guest_word, IRType host_word) {
  UInt length = 0;
  for (Int i = 0; i < block->stmts_used; i++) {
    length += block->stmts[i]->tag == Ist_IMark || is_a_branch(block->stmts[i]);
  }
  if (length == 0) {
    return block;
  }
  DiEpoch epoch = VG_(current_DiEpoch)();
  const HChar *object = object_at(epoch, closure->readdr);
  current = (struct translation){deepCopyIRSBExceptStmts(block), layout->offset_SP, epoch, is_own_library(object),
                                 permanent(length * sizeof *current.instructions)};
  for (Int i = 0; i < block->stmts_used; i++) {
    IRStmt *statement = block->stmts[i];
    /* What stands before the first instruction is Valgrind's own. */
    if (current.length == 0 && statement->tag == Ist_IMark && !counts_getenv && is_getenv(object, closure->readdr)) {
      call(on_a_search_of_the_environment, mkIRExprVec_1(stack_pointer()), is_counted_and(NULL));
    }
    if (current.length > 0 || statement->tag == Ist_IMark) {
      note_a_statement(statement);
    }
    addStmtToIRSB(current.block, statement);
  }
  end_the_block(block->jumpkind, block->next);
  return current.block;
}
