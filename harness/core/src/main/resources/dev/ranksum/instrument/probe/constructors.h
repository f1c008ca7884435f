/* The local functions that make or free a handle, one a line. Their calls are not counted. Those that
 * communicate are in functions.h. This file is included once for each use.
 *
 *   MAKES(function, kind, the handle's place among the parameters, from 1)
 *   FREES(function, kind)
 *   MAKES_TYPES(function, what tells of the datatypes that it has handed out)
 *   REMOVED(function, kind, place)    like MAKES; Fortran still calls it where mpi.h does not declare it */

#define MAKES_A_TYPE(function, place) MAKES(function, DATATYPE, place) MAKES(function##_c, DATATYPE, place)

MAKES(MPI_Comm_group, GROUP, 2)
MAKES(MPI_Comm_remote_group, GROUP, 2)
MAKES(MPI_Win_get_group, GROUP, 2)
MAKES(MPI_File_get_group, GROUP, 2)
MAKES(MPI_Group_from_session_pset, GROUP, 3)
MAKES(MPI_Group_union, GROUP, 3)
MAKES(MPI_Group_intersection, GROUP, 3)
MAKES(MPI_Group_difference, GROUP, 3)
MAKES(MPI_Group_incl, GROUP, 4)
MAKES(MPI_Group_excl, GROUP, 4)
MAKES(MPI_Group_range_incl, GROUP, 4)
MAKES(MPI_Group_range_excl, GROUP, 4)
MAKES(MPIX_Comm_get_failed, GROUP, 2)
MAKES(MPIX_Comm_failure_get_acked, GROUP, 2)
FREES(MPI_Group_free, GROUP)

MAKES(MPI_Type_dup, DATATYPE, 2)
MAKES_A_TYPE(MPI_Type_contiguous, 3)
MAKES_A_TYPE(MPI_Type_create_resized, 4)
MAKES_A_TYPE(MPI_Type_vector, 5)
MAKES_A_TYPE(MPI_Type_indexed, 5)
MAKES_A_TYPE(MPI_Type_create_hvector, 5)
MAKES_A_TYPE(MPI_Type_create_hindexed, 5)
MAKES_A_TYPE(MPI_Type_create_indexed_block, 5)
MAKES_A_TYPE(MPI_Type_create_hindexed_block, 5)
MAKES_A_TYPE(MPI_Type_create_struct, 5)
MAKES_A_TYPE(MPI_Type_create_subarray, 7)
MAKES_A_TYPE(MPI_Type_create_darray, 10)
REMOVED(MPI_Type_hvector, DATATYPE, 5)
REMOVED(MPI_Type_hindexed, DATATYPE, 5)
REMOVED(MPI_Type_struct, DATATYPE, 5)
MAKES_TYPES(MPI_Type_get_contents, handed_out_contents(&change, words[0], (MPI_Datatype *)words[6]))
MAKES_TYPES(MPI_Type_get_contents_c, handed_out_contents(&change, words[0], (MPI_Datatype *)words[8]))
MAKES_TYPES(MPI_File_get_view, handed_out(&change, (MPI_Datatype *)words[2]); handed_out(&change, (MPI_Datatype *)words[3]))
FREES(MPI_Type_free, DATATYPE)

MAKES(MPI_Op_create, OPERATOR, 3)
MAKES(MPI_Op_create_c, OPERATOR, 3)
MAKES(MPIX_Op_create_x, OPERATOR, 5)
FREES(MPI_Op_free, OPERATOR)

MAKES(MPI_Info_create, INFO, 1)
MAKES(MPI_Info_create_env, INFO, 3)
MAKES(MPI_Info_dup, INFO, 2)
MAKES(MPI_Comm_get_info, INFO, 2)
MAKES(MPI_Win_get_info, INFO, 2)
MAKES(MPI_File_get_info, INFO, 2)
MAKES(MPI_Session_get_info, INFO, 2)
MAKES(MPI_Session_get_pset_info, INFO, 3)
MAKES(MPI_Get_hw_resource_info, INFO, 1)
MAKES(MPI_Abi_get_info, INFO, 1)
MAKES(MPI_Abi_get_fortran_info, INFO, 1)
FREES(MPI_Info_free, INFO)

#undef MAKES
#undef FREES
#undef MAKES_TYPES
#undef REMOVED
