/* On two ranks, makes handles in each way that all MPIs have. With an argument, none is freed. */
#include <mpi.h>
#include <stddef.h>

static int keeps;
static MPI_Group cached_group;
static MPI_Comm cached_comm;

#define WORLD MPI_COMM_WORLD
#define MAKE(release, handle, call) \
  call;                             \
  if (!keeps) release(&handle)
#define COMM(call) MAKE(MPI_Comm_free, comm, call)
#define GROUP(call) MAKE(MPI_Group_free, group, call)
#define TYPE(call) MAKE(MPI_Type_free, type, call)
#define INFO(call) MAKE(MPI_Info_free, info, call)

static void add(void *in, void *out, int *count, MPI_Datatype *type) {}

static int free_the_cache(MPI_Comm comm, int key, void *value, void *extra) {
  MPI_Group_free(&cached_group);
  return MPI_Comm_free(&cached_comm);
}

static void cache_on(MPI_Comm comm) {
  int key;
  MPI_Comm_group(WORLD, &cached_group);
  MPI_Comm_dup(WORLD, &cached_comm);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_the_cache, &key, NULL);
  MPI_Comm_set_attr(comm, key, NULL);
}

int main(int argc, char **argv) {
  int rank, ints[4], zero[] = {0}, one[] = {1}, two[] = {2}, range[][3] = {{0, 0, 1}};
  int block[] = {MPI_DISTRIBUTE_BLOCK}, usual[] = {MPI_DISTRIBUTE_DFLT_DARG};
  MPI_Aint at[] = {0};
  MPI_Comm comm, inter;
  MPI_Group group, all;
  MPI_Datatype type, pair, parts[2] = {MPI_INT};
  MPI_Request request;
  MPI_Info info, hints;
  MPI_File file;
  MPI_Win window;
  MPI_Op op;
  char text[MPI_MAX_DATAREP_STRING];
  MPI_Offset offset;

  keeps = argc > 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_group(WORLD, &all);
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_commit(&pair);
  MPI_Info_create(&hints);
  MPI_Intercomm_create(MPI_COMM_SELF, 0, WORLD, 1 - rank, 0, &inter);

  COMM(MPI_Comm_dup(WORLD, &comm); MPI_Sendrecv_replace(ints, 1, MPI_INT, rank, 0, rank, 0, comm, MPI_STATUS_IGNORE));
  COMM(MPI_Comm_idup(WORLD, &comm, &request); MPI_Wait(&request, MPI_STATUS_IGNORE));
  COMM(MPI_Comm_create(WORLD, all, &comm));
  COMM(MPI_Cart_create(WORLD, 1, two, zero, 0, &comm));
  COMM(MPI_Intercomm_merge(inter, rank, &comm));
  MPI_Comm_split(WORLD, MPI_UNDEFINED, 0, &comm);

  GROUP(MPI_Comm_group(WORLD, &group));
  GROUP(MPI_Comm_remote_group(inter, &group));
  GROUP(MPI_Group_union(all, all, &group));
  GROUP(MPI_Group_intersection(all, all, &group));
  GROUP(MPI_Group_difference(all, MPI_GROUP_EMPTY, &group));
  GROUP(MPI_Group_incl(all, 1, zero, &group));
  GROUP(MPI_Group_excl(all, 1, zero, &group));
  GROUP(MPI_Group_range_incl(all, 1, range, &group));
  GROUP(MPI_Group_range_excl(all, 1, range, &group));
  MPI_Group_difference(all, all, &group);

  TYPE(MPI_Type_dup(MPI_INT, &type));
  TYPE(MPI_Type_create_resized(MPI_INT, 0, 8, &type));
  TYPE(MPI_Type_vector(1, 1, 1, MPI_INT, &type));
  TYPE(MPI_Type_indexed(1, one, zero, MPI_INT, &type));
  TYPE(MPI_Type_create_hvector(1, 1, 8, MPI_INT, &type));
  TYPE(MPI_Type_create_hindexed(1, one, at, MPI_INT, &type));
  TYPE(MPI_Type_create_indexed_block(1, 1, zero, MPI_INT, &type));
  TYPE(MPI_Type_create_hindexed_block(1, 1, at, MPI_INT, &type));
  TYPE(MPI_Type_create_struct(1, one, at, parts, &type));
  TYPE(MPI_Type_create_subarray(1, two, one, zero, MPI_ORDER_C, MPI_INT, &type));
  TYPE(MPI_Type_create_darray(2, rank, 1, two, block, usual, two, MPI_ORDER_C, MPI_INT, &type));
  MPI_Type_get_contents(pair, 1, 0, 1, ints, at, parts);
  MPI_Type_contiguous(2, pair, parts);
  TYPE(MPI_Type_get_contents(parts[0], 1, 0, 1, ints, at, &type));
  MPI_Type_free(parts);

  MAKE(MPI_Request_free, request, MPI_Recv_init(ints, 1, MPI_INT, rank, 0, WORLD, &request));
  MAKE(MPI_Request_free, request,
       MPI_Send_init(ints, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &request); MPI_Start(&request); MPI_Wait(&request, MPI_STATUS_IGNORE));

  MAKE(MPI_Op_free, op, MPI_Op_create(add, 1, &op));
  INFO(MPI_Info_dup(hints, &info));
  INFO(MPI_Comm_get_info(WORLD, &info));

  MPI_Win_create_dynamic(hints, WORLD, &window);
  GROUP(MPI_Win_get_group(window, &group));
  INFO(MPI_Win_get_info(window, &info));
  MAKE(MPI_Win_free, window, );

  MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, hints, &file);
  MPI_File_set_view(file, 0, MPI_INT, pair, "native", hints);
  TYPE(MPI_File_get_view(file, &offset, parts, &type, text));
  GROUP(MPI_File_get_group(file, &group));
  INFO(MPI_File_get_info(file, &info));
  MAKE(MPI_File_close, file, );

  MPI_Comm_dup(WORLD, &comm);
  cache_on(comm);
  MPI_Comm_free(&comm);
  cache_on(MPI_COMM_SELF);

  MPI_Comm_free(&inter);
  MPI_Info_free(&hints);
  MPI_Type_free(&pair);
  MPI_Group_free(&all);
  return MPI_Finalize();
}
