/* A rank's part in a collective: its root, its operation, and what it sends to and receives from each peer.
 * Only the arguments that are significant on this rank are read. */

/* One direction. */
struct flow {
  /* NULL if there is none. */
  const struct data *data;
  int length;
  /* NULL where block i is for rank i. */
  int *peers;
  /* How many blocks the buffer has, or 0 if it is not watched. */
  int blocks;
};

static int number_of_op(MPI_Op op) {
  const MPI_Op ops[] = {0, MPI_MAX, MPI_MIN, MPI_SUM,  MPI_PROD,   MPI_LAND,   MPI_BAND,    MPI_LOR,
                        MPI_BOR,     MPI_LXOR, MPI_BXOR, MPI_MINLOC, MPI_MAXLOC, MPI_REPLACE, MPI_NO_OP};
  size_t number = 0;
  while (number < sizeof ops / sizeof *ops && ops[number] != op) {
    number++;
  }
  return number;
}

static void find_neighbours(MPI_Comm comm, int rank, struct flow *sent, struct flow *received) {
  int topology, weighted;
  PMPI_Topo_test(comm, &topology);
  sent->length = received->length = 0;
  if (topology == MPI_CART) {
    PMPI_Cartdim_get(comm, &sent->length);
    received->length = sent->length *= 2;
  } else if (topology == MPI_GRAPH) {
    PMPI_Graph_neighbors_count(comm, rank, &sent->length);
    received->length = sent->length;
  } else if (topology == MPI_DIST_GRAPH) {
    PMPI_Dist_graph_neighbors_count(comm, &received->length, &sent->length, &weighted);
  }
  /* The second half of each list takes the weights. */
  sent->peers = allocated(calloc(2 * sent->length + 1, sizeof(int)));
  received->peers = allocated(calloc(2 * received->length + 1, sizeof(int)));
  if (topology == MPI_DIST_GRAPH) {
    PMPI_Dist_graph_neighbors(comm, received->length, received->peers, received->peers + received->length, sent->length,
                              sent->peers, sent->peers + sent->length);
    return;
  }
  if (topology == MPI_GRAPH) {
    PMPI_Graph_neighbors(comm, rank, sent->length, sent->peers);
  }
  for (int i = 0; topology == MPI_CART && i < sent->length; i += 2) {
    PMPI_Cart_shift(comm, i / 2, 1, &sent->peers[i], &sent->peers[i + 1]);
  }
  memcpy(received->peers, sent->peers, sent->length * sizeof(int));
}

static struct type *type_for(struct call *call, const struct data *data, int block) {
  return type_in(call, count_for(&call->given, data, block), data->types != NULL ? data->types[block] : data->type);
}

static int is_listed(const struct flow *flow) {
  return flow->data != NULL && (flow->data->counts != NULL || flow->peers != NULL);
}

static int length_of(const struct flow *flow) {
  return flow->data == NULL ? 0 : is_listed(flow) ? flow->length : 1;
}

static int peer_for(const struct flow *flow, int block) {
  return flow->peers != NULL ? flow->peers[block] : block;
}

/* A type's own record must come before the collective's. */
static void log_types(struct call *call, const struct flow *flow) {
  for (int i = 0; i < length_of(flow); i++) {
    if (peer_for(flow, i) != MPI_PROC_NULL) {
      type_for(call, flow->data, i);
    }
  }
}

/* Each block with its peer. A block for the wildcard is the same for all peers. */
static void put_flow(struct call *call, const struct flow *flow) {
  put(length_of(flow));
  for (int i = 0; i < length_of(flow); i++) {
    int is_real = peer_for(flow, i) != MPI_PROC_NULL;
    put(!is_listed(flow) ? WILDCARD : is_real ? FIRST_NUMBER + peer_for(flow, i) : NOBODY);
    put_data(count_for(&call->given, flow->data, i), is_real ? type_for(call, flow->data, i) : NULL);
  }
}

static void begin_collective(struct operation *operation) {
  begin_operation(operation);
  put(operation->site);
  put(operation->communicator->number);
  put(operation->sequence);
  put(operation->round);
}

/* A start of a persistent collective, whose arguments were compared when it was made. */
static void log_round(struct operation *operation) {
  operation->round++;
  begin_collective(operation);
  put(NOBODY);
  put_zeros(3);
  operation->record = commit();
}

/* The second operation of a collective has no record. It only holds the other buffer. */
static void watch_collective(struct request *request, int outlasts_the_call) {
  watch_data(&request->operations[0], 1, outlasts_the_call);
  watch_data(&request->operations[1], 0, outlasts_the_call);
}

static void give_flow(struct call *call, struct operation *operation, const struct flow *flow) {
  if (flow->data != NULL && !is_listed(flow) && flow->blocks > 0) {
    give_data(operation, flow->data->buffer, flow->data->count * flow->blocks, type_for(call, flow->data, 0));
  }
}

static void enter_collective(struct call *call, int pattern) {
  const struct arguments *given = &call->given;
  struct communicator *on = communicator_in(call);
  if (on == NULL) {
    log_other(add_operation(call, OTHER, NULL));
    activate(call->posted);
    return;
  }
  int has_root = pattern == BROADCAST || pattern == REDUCE || pattern == GATHER || pattern == SCATTER;
  int is_root = has_root && given->root == (on->is_inter ? MPI_ROOT : on->rank);
  int names_root = has_root && given->root >= 0 && given->root < on->peers;
  if (has_root && !names_root && !is_root && !(on->is_inter && given->root == MPI_PROC_NULL)) {
    log_bad_argument(call, NO_SUCH_RANK);
  }
  int is_in_place = given->first.buffer == MPI_IN_PLACE;
  /* The receiving side of a function with one count. */
  struct data result = {given->second.buffer, given->first.count, given->first.type};
  /* This rank's block of a list. */
  struct data own = given->second;
  struct flow sent = {&given->first, on->peers, NULL, 1};
  struct flow received = {&given->second, on->peers, NULL, on->peers};
  switch (pattern) {
    case BROADCAST:
      sent.data = is_root ? &result : NULL;
      received = (struct flow){names_root && !is_root ? &result : NULL, .blocks = 1};
      break;
    case REDUCE:
    case ALL_REDUCE:
    case EXCLUSIVE_SCAN:
      sent.data = names_root || !has_root ? sent.data : NULL;
      /* Rank 0 of MPI_Exscan gets no result. */
      received = (struct flow){is_root || !has_root ? &result : NULL, .blocks = pattern != EXCLUSIVE_SCAN || on->rank > 0};
      break;
    case REDUCE_SCATTER:
      result.count = count_for(given, &given->first, on->rank);
      sent = (struct flow){on->is_inter ? NULL : &given->first, on->size, NULL, on->size};
      received = (struct flow){on->is_inter ? NULL : &result, .blocks = 1};
      break;
    case GATHER:
      sent.data = names_root && !is_in_place ? sent.data : NULL;
      received.data = is_root ? received.data : NULL;
      break;
    case SCATTER:
      sent = (struct flow){is_root ? sent.data : NULL, on->peers, NULL, on->peers};
      received = (struct flow){names_root && given->second.buffer != MPI_IN_PLACE ? received.data : NULL, .blocks = 1};
      break;
    case ALL_GATHER:
      own = (struct data){MPI_IN_PLACE, is_in_place ? count_for(given, &own, on->rank) : 0, own.type};
      sent.data = is_in_place ? &own : sent.data;
      break;
    case ALL_TO_ALL:
      own.buffer = MPI_IN_PLACE;
      sent = (struct flow){is_in_place ? &own : sent.data, on->peers, NULL, on->peers};
      break;
    case NEIGHBOUR_GATHER:
    case NEIGHBOUR_TO_ALL:
      find_neighbours(given->comm, on->rank, &sent, &received);
      break;
    default:
      sent.data = received.data = NULL;
  }
  log_types(call, &sent);
  log_types(call, &received);
  struct operation *operation = add_operation(call, COLLECTIVE, on);
  give_flow(call, operation, &sent);
  give_flow(call, add_operation(call, OTHER, NULL), &received);
  operation->sequence = on->collectives++;
  begin_collective(operation);
  /* The wildcard stands for MPI_ROOT. */
  put(names_root ? FIRST_NUMBER + given->root : is_root ? WILDCARD : NOBODY);
  put(number_of_op(given->op));
  put_flow(call, &sent);
  put_flow(call, &received);
  operation->record = commit();
  free(sent.peers);
  free(received.peers);
  if (!kinds[call->function].is_persistent) {
    watch_collective(call->posted, given->request != NULL);
  }
  activate(call->posted);
}

/* MPI_Comm_create_group is a collective of a communicator that does not exist yet. */
static void enter_creation(struct call *call) {
  if (kinds[call->function].detail != FROM_A_GROUP) {
    enter_collective(call, NO_DATA);
  }
}

static void leave_creation(struct call *call) {
  const struct arguments *given = &call->given;
  int from = kinds[call->function].detail;
  const struct communicator *parent = communicator_of(given->comm);
  if (from == FROM_TWO) {
    follow_communicator(*given->new_comm, from, 0);
  } else if (from == FROM_A_GROUP && parent != NULL) {
    follow_communicator(*given->new_comm, mix(mix(parent->key, from), given->tag), 0);
  } else if (parent != NULL) {
    call->posted->made = *given->new_comm;
    call->posted->origin = mix(parent->key, call->posted->operations[0].sequence + FROM_TWO + 1) | 1ULL << 63;
  }
}
