/* akin-mpi: `akin check` and `akin clones` on many machines. The ranks are the library's team, and
 * their shards go through a shared folder, so all that MPI carries is one number at each meeting.
 * MPI's default handler ends every rank on an error, so no call's result is checked. */
#include "../cli/terminal.h"
#include "../cli/verbs.h"

#include <mpi.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    bool has_parted;
    int is_bystander; /* It stopped only because another did. */
} membership;

static uint32_t agree(uint32_t value, void *context) {
    membership *m = context;
    uint32_t greatest;
    MPI_Allreduce(&value, &greatest, 1, MPI_UINT32_T, MPI_MAX, MPI_COMM_WORLD);
    m->has_parted = greatest >= AKIN_TEAM_PARTS;
    m->is_bystander = m->has_parted && value < AKIN_TEAM_PARTS;
    return greatest;
}

/* The ranks of one machine share its cores. All take the least share, as they get equal work. */
static unsigned own_cores(void) {
    MPI_Comm machine;
    int ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks);
    MPI_Comm_free(&machine);
    unsigned own = MAX(g_get_num_processors() / (unsigned)ranks, 1), least;
    MPI_Allreduce(&own, &least, 1, MPI_UNSIGNED, MPI_MIN, MPI_COMM_WORLD);
    return least;
}

static int run(char **arguments, const akin_team *team) {
    unsigned jobs = own_cores();
    for (const verb *v = verbs; *arguments && v->name; v++)
        if ((v->options == FOR_CHECK || v->options == FOR_CLONES) &&
            strcmp(*arguments, v->name) == 0)
            return verb_run(v, arguments, team, jobs);
    bool wants_help =
        *arguments && g_strv_contains((const char *[]){"--help", "-h", NULL}, *arguments);
    fputs("Usage: mpirun -n N akin-mpi check|clones [OPTION...] PATH...\n\n"
          "It takes the options of `akin check` and `akin clones`, and prints what they print.\n"
          "All ranks must see the inputs and the folder of --work, by the same paths.\n",
          wants_help ? stdout : stderr);
    return wants_help ? finish_printing() : EXIT_ERROR;
}

/* All ranks would say the same, so the others' words are kept back. Returns the real stream. */
static FILE *hush(FILE *kept) {
    FILE *real = fdopen(dup(STDERR_FILENO), "w");
    dup2(fileno(kept), STDOUT_FILENO);
    dup2(fileno(kept), STDERR_FILENO);
    return real;
}

static void say_last_line(FILE *to, FILE *kept, int rank) {
    char line[1024] = "";
    for (rewind(kept); fgets(line, sizeof line, kept);) continue;
    fprintf(to, "rank %d: %s", rank, line);
}

int main(int argc, char **argv) {
    int threading, rank, size;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    /* mpirun gives its ranks a terminal, wherever its own output goes. */
    g_setenv("NO_COLOR", "1", true);
    FILE *kept = rank ? tmpfile() : NULL, *real = kept ? hush(kept) : NULL;

    membership own = {0};
    int status = threading < MPI_THREAD_FUNNELED
                     ? complain("this MPI library does not allow threads")
                     : run(argv + 1, &(akin_team){rank, size, agree, &own});
    if (!own.has_parted) agree(AKIN_TEAM_PARTS, &own);

    int first_is_bystander = own.is_bystander;
    MPI_Bcast(&first_is_bystander, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (real && first_is_bystander && !own.is_bystander) say_last_line(real, kept, rank);
    if (real) fclose(real);
    MPI_Finalize();
    return status;
}
