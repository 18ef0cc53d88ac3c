/* Makes a build of akin-mpi whose last rank is killed at the meeting that LAST_MEETING names. It
 * goes through MPI's profiling interface. */
#include <mpi.h>
#include <signal.h>
#include <stdlib.h>

int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                  MPI_Comm comm) {
    static long meetings;
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const char *last = getenv("LAST_MEETING");
    if (last && rank == size - 1 && ++meetings == strtol(last, NULL, 10)) raise(SIGKILL);
    return PMPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm);
}
