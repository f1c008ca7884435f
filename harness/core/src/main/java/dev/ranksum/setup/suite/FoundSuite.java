package dev.ranksum.setup.suite;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A suite of the project, as its scenario will launch it.
 *
 * @param runner the scenario's key
 * @param keys the scenario's other lines, such as its ranks
 * @param mpi whether its tests use MPI
 * @param tests how many there are; empty if they could not be listed
 * @param notes what the user should know
 * @param toDo what the user must do before it can run
 */
public record FoundSuite(
    String runner,
    String arguments,
    List<String> keys,
    boolean mpi,
    boolean kokkos,
    boolean openMp,
    OptionalInt tests,
    List<String> notes,
    Optional<String> toDo) {}
