/* Turns the parameter names of functions.h into declarations. With RANKSUM_CHECK, the compiler holds
 * each to mpi.h. COUNT and DISPL are int, or the wider types in a function with large counts. */

#define TYPE_at MPI_Aint
#define TYPE_comm MPI_Comm
#define TYPE_comm2 MPI_Comm
#define TYPE_count COUNT
#define TYPE_count2 COUNT
#define TYPE_count3 COUNT
#define TYPE_counts const COUNT *
#define TYPE_counts2 const COUNT *
#define TYPE_displs const DISPL *
#define TYPE_displs2 const DISPL *
#define TYPE_file MPI_File
#define TYPE_flag int *
#define TYPE_group MPI_Group
#define TYPE_group2 MPI_Group
#define TYPE_handle MPI_Request
#define TYPE_handler MPI_Errhandler
#define TYPE_handles const MPI_Request *
#define TYPE_in const void *
#define TYPE_in2 const void *
#define TYPE_info MPI_Info
#define TYPE_infos const MPI_Info *
#define TYPE_large MPI_Count
#define TYPE_list const int *
#define TYPE_list2 const int *
#define TYPE_list3 const int *
#define TYPE_list4 const int *
#define TYPE_message MPI_Message *
#define TYPE_n int
#define TYPE_n2 int
#define TYPE_n3 int
#define TYPE_name const char *
#define TYPE_name2 const char *
#define TYPE_new_comm MPI_Comm *
#define TYPE_new_count COUNT *
#define TYPE_new_file MPI_File *
#define TYPE_new_name char *
#define TYPE_new_offset MPI_Offset *
#define TYPE_new_win MPI_Win *
#define TYPE_offset MPI_Offset
#define TYPE_op MPI_Op
#define TYPE_out void *
#define TYPE_peer int
#define TYPE_place int *
#define TYPE_places const MPI_Aint *
#define TYPE_places2 const MPI_Aint *
#define TYPE_request MPI_Request *
#define TYPE_root int
#define TYPE_session MPI_Session
#define TYPE_status MPI_Status *
#define TYPE_stream MPIX_Stream
#define TYPE_streams MPIX_Stream *
#define TYPE_tag int
#define TYPE_type MPI_Datatype
#define TYPE_type2 MPI_Datatype
#define TYPE_type3 MPI_Datatype
#define TYPE_types const MPI_Datatype *
#define TYPE_types2 const MPI_Datatype *
#define TYPE_unit DISPL
#define TYPE_win MPI_Win
#define TYPE_word_lists char ***
#define TYPE_words char **

#if MPI_VERSION * 10 + MPI_SUBVERSION >= 41
#define TYPE_parts const int *
#else
#define TYPE_parts int *
#endif

#define DECLARE_1(a) TYPE_##a a
#define DECLARE_2(a, ...) DECLARE_1(a), DECLARE_1(__VA_ARGS__)
#define DECLARE_3(a, ...) DECLARE_1(a), DECLARE_2(__VA_ARGS__)
#define DECLARE_4(a, ...) DECLARE_1(a), DECLARE_3(__VA_ARGS__)
#define DECLARE_5(a, ...) DECLARE_1(a), DECLARE_4(__VA_ARGS__)
#define DECLARE_6(a, ...) DECLARE_1(a), DECLARE_5(__VA_ARGS__)
#define DECLARE_7(a, ...) DECLARE_1(a), DECLARE_6(__VA_ARGS__)
#define DECLARE_8(a, ...) DECLARE_1(a), DECLARE_7(__VA_ARGS__)
#define DECLARE_9(a, ...) DECLARE_1(a), DECLARE_8(__VA_ARGS__)
#define DECLARE_10(a, ...) DECLARE_1(a), DECLARE_9(__VA_ARGS__)
#define DECLARE_11(a, ...) DECLARE_1(a), DECLARE_10(__VA_ARGS__)
#define DECLARE_12(a, ...) DECLARE_1(a), DECLARE_11(__VA_ARGS__)
#define DECLARE_13(a, ...) DECLARE_1(a), DECLARE_12(__VA_ARGS__)
#define DECLARE_BY_NUMBER(a, b, c, d, e, f, g, h, i, j, k, l, m, number, ...) DECLARE_##number
#define DECLARE(...) \
  DECLARE_BY_NUMBER(__VA_ARGS__, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(__VA_ARGS__)
