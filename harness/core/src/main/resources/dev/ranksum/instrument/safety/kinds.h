/* What each function does. One that is not listed is not followed: the log only names it. */

enum kind {
  NOT_FOLLOWED, ASKS, LOCAL, ABORTS,
  SENDS, RECEIVES, EXCHANGES, PROBES, CLAIMS, COLLECTS, CREATES, STARTS, COMPLETES, FREES, CANCELS
};

/* The details of a kind. */
enum { STANDARD, BUFFERED, SYNCHRONOUS };
enum { APART, REPLACING };
enum { PEEKING, MATCHING };
enum { NO_DATA, BROADCAST, REDUCE, ALL_REDUCE, EXCLUSIVE_SCAN, REDUCE_SCATTER, GATHER, SCATTER, ALL_GATHER,
       ALL_TO_ALL, NEIGHBOUR_GATHER, NEIGHBOUR_TO_ALL };
enum { FROM_ITS_PARENT, FROM_A_GROUP, FROM_TWO };
enum { ONE = 1, ALL = 2, ANY = 4, SOME = 8, POLLS = 16 };

#define MESSAGE(blocking, immediate, kind, detail) \
  [ID_##blocking] = {kind, detail}, [ID_##immediate] = {kind, detail}, [ID_##blocking##_init] = {kind, detail, 1}
#define EVERYONE(blocking, immediate, pattern) MESSAGE(blocking, immediate, COLLECTS, pattern)

static const struct {
  enum kind kind;
  int detail;
  int is_persistent;
} kinds[FUNCTIONS] = {
    MESSAGE(Send, Isend, SENDS, STANDARD),
    MESSAGE(Rsend, Irsend, SENDS, STANDARD),
    MESSAGE(Bsend, Ibsend, SENDS, BUFFERED),
    MESSAGE(Ssend, Issend, SENDS, SYNCHRONOUS),
    MESSAGE(Recv, Irecv, RECEIVES, 0),
    [ID_Sendrecv] = {EXCHANGES, APART},
    [ID_Isendrecv] = {EXCHANGES, APART},
    [ID_Sendrecv_replace] = {EXCHANGES, REPLACING},
    [ID_Isendrecv_replace] = {EXCHANGES, REPLACING},
    [ID_Probe] = {PROBES, PEEKING},
    [ID_Iprobe] = {PROBES, PEEKING},
    [ID_Mprobe] = {PROBES, MATCHING},
    [ID_Improbe] = {PROBES, MATCHING},
    [ID_Mrecv] = {CLAIMS},
    [ID_Imrecv] = {CLAIMS},

    [ID_Start] = {STARTS, ONE},
    [ID_Startall] = {STARTS, ALL},
    [ID_Wait] = {COMPLETES, ONE},
    [ID_Waitall] = {COMPLETES, ALL},
    [ID_Waitany] = {COMPLETES, ANY},
    [ID_Waitsome] = {COMPLETES, SOME},
    [ID_Test] = {COMPLETES, ONE | POLLS},
    [ID_Testall] = {COMPLETES, ALL | POLLS},
    [ID_Testany] = {COMPLETES, ANY | POLLS},
    [ID_Testsome] = {COMPLETES, SOME | POLLS},
    [ID_Request_get_status] = {COMPLETES, ONE | POLLS},
    [ID_Request_get_status_all] = {COMPLETES, ALL | POLLS},
    [ID_Request_get_status_any] = {COMPLETES, ANY | POLLS},
    [ID_Request_get_status_some] = {COMPLETES, SOME | POLLS},
    [ID_Request_free] = {FREES},
    [ID_Cancel] = {CANCELS},

    EVERYONE(Barrier, Ibarrier, NO_DATA),
    EVERYONE(Bcast, Ibcast, BROADCAST),
    EVERYONE(Reduce, Ireduce, REDUCE),
    EVERYONE(Allreduce, Iallreduce, ALL_REDUCE),
    EVERYONE(Scan, Iscan, ALL_REDUCE),
    EVERYONE(Exscan, Iexscan, EXCLUSIVE_SCAN),
    EVERYONE(Reduce_scatter, Ireduce_scatter, REDUCE_SCATTER),
    EVERYONE(Reduce_scatter_block, Ireduce_scatter_block, REDUCE_SCATTER),
    EVERYONE(Gather, Igather, GATHER),
    EVERYONE(Gatherv, Igatherv, GATHER),
    EVERYONE(Scatter, Iscatter, SCATTER),
    EVERYONE(Scatterv, Iscatterv, SCATTER),
    EVERYONE(Allgather, Iallgather, ALL_GATHER),
    EVERYONE(Allgatherv, Iallgatherv, ALL_GATHER),
    EVERYONE(Alltoall, Ialltoall, ALL_TO_ALL),
    EVERYONE(Alltoallv, Ialltoallv, ALL_TO_ALL),
    EVERYONE(Alltoallw, Ialltoallw, ALL_TO_ALL),
    EVERYONE(Neighbor_allgather, Ineighbor_allgather, NEIGHBOUR_GATHER),
    EVERYONE(Neighbor_allgatherv, Ineighbor_allgatherv, NEIGHBOUR_GATHER),
    EVERYONE(Neighbor_alltoall, Ineighbor_alltoall, NEIGHBOUR_TO_ALL),
    EVERYONE(Neighbor_alltoallv, Ineighbor_alltoallv, NEIGHBOUR_TO_ALL),
    EVERYONE(Neighbor_alltoallw, Ineighbor_alltoallw, NEIGHBOUR_TO_ALL),
    [ID_Win_create] = {COLLECTS},
    [ID_Win_allocate] = {COLLECTS},
    [ID_Win_allocate_shared] = {COLLECTS},
    [ID_Win_create_dynamic] = {COLLECTS},
    [ID_File_open] = {COLLECTS},

    [ID_Comm_dup] = {CREATES},
    [ID_Comm_dup_with_info] = {CREATES},
    [ID_Comm_idup] = {CREATES},
    [ID_Comm_idup_with_info] = {CREATES},
    [ID_Comm_create] = {CREATES},
    [ID_Comm_split] = {CREATES},
    [ID_Comm_split_type] = {CREATES},
    [ID_Intercomm_merge] = {CREATES},
    [ID_Cart_create] = {CREATES},
    [ID_Cart_sub] = {CREATES},
    [ID_Graph_create] = {CREATES},
    [ID_Dist_graph_create] = {CREATES},
    [ID_Dist_graph_create_adjacent] = {CREATES},
    [ID_Comm_create_group] = {CREATES, FROM_A_GROUP},
    [ID_Intercomm_create] = {CREATES, FROM_TWO},

    [ID_Abort] = {ABORTS},
    [ID_Comm_rank] = {ASKS},
    [ID_Comm_size] = {ASKS},
    [ID_Comm_free] = {LOCAL},
    [ID_Comm_set_info] = {LOCAL},
    [ID_Buffer_detach] = {LOCAL},
};
