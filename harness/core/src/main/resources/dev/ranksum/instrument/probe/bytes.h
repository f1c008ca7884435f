/* The bytes of a call, from only those arguments that are significant on this rank.
 * The macros are the accounting of functions.h, and use its parameter names. */

static tally size_of(MPI_Count count, MPI_Datatype type) {
  MPI_Count size = 0;
  if (count > 0) {
    PMPI_Type_size_x(type, &size);
  }
  return size > 0 ? (tally)count * size : 0;
}

static int own_rank(MPI_Comm comm) {
  int rank;
  PMPI_Comm_rank(comm, &rank);
  return rank;
}

static int members(MPI_Comm comm) {
  int size;
  PMPI_Comm_size(comm, &size);
  return size;
}

static int is_inter(MPI_Comm comm) {
  int inter;
  PMPI_Comm_test_inter(comm, &inter);
  return inter;
}

static int partners(MPI_Comm comm) {
  int size = members(comm);
  if (is_inter(comm)) {
    PMPI_Comm_remote_size(comm, &size);
  }
  return size;
}

/* How many ranks this one scatters to. */
static int served(int root, MPI_Comm comm) {
  return root == (is_inter(comm) ? MPI_ROOT : own_rank(comm)) ? partners(comm) : 0;
}

/* Across an intercommunicator, the root's group sends nothing to the root. */
static int contributes(int root) {
  return root != MPI_ROOT && root != MPI_PROC_NULL;
}

static int neighbours(MPI_Comm comm) {
  int topology;
  int count = 0;
  int unused;
  PMPI_Topo_test(comm, &topology);
  if (topology == MPI_CART) {
    PMPI_Cartdim_get(comm, &count);
    count *= 2;
  } else if (topology == MPI_GRAPH) {
    PMPI_Graph_neighbors_count(comm, own_rank(comm), &count);
  } else if (topology == MPI_DIST_GRAPH) {
    PMPI_Dist_graph_neighbors_count(comm, &unused, &count, &unused);
  }
  return count;
}

#define OWN(list) list[own_rank(comm)]
#define EITHER(sent, in_place) (in == MPI_IN_PLACE ? (in_place) : (sent))
#define FOR_EACH_OF(length) for (int i = 0, end = (length); i < end; i++)

#define MOVED call.bytes = size_of(count, type)
#define MOVED_WITH_PEER call.bytes = peer == MPI_PROC_NULL ? 0 : size_of(count, type)
#define MOVED_TIMES(ranks) call.bytes = size_of((MPI_Count)count * (ranks), type)
#define MOVED_LIST(length) FOR_EACH_OF(length) call.bytes += size_of(counts[i], type)
#define BROADCAST call.bytes = root == MPI_PROC_NULL ? 0 : size_of(count, type)
#define REDUCED call.bytes = contributes(root) ? size_of(count, type) : 0
#define GATHERED(root, own_count) \
  call.bytes = contributes(root) ? EITHER(size_of(count, type), size_of(own_count, type2)) : 0
#define EXCHANGED call.bytes = partners(comm) * EITHER(size_of(count, type), size_of(count2, type2))
#define EXCHANGED_LIST \
  FOR_EACH_OF(partners(comm)) call.bytes += EITHER(size_of(counts[i], type), size_of(counts2[i], type2))
#define EXCHANGED_TYPES(length) \
  FOR_EACH_OF(length) call.bytes += EITHER(size_of(counts[i], types[i]), size_of(counts2[i], types2[i]))
