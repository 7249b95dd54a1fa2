#include "options/launcher.h"

// Slurm numbers the batch script and salloc's shell as steps from here up.
#define FIRST_SPECIAL_STEP 0xfffffff0

static gint64 number_in(const char *variable, gint64 otherwise) {
    const char *text = g_getenv(variable);
    return text && *text ? g_ascii_strtoll(text, NULL, 10) : otherwise;
}

// A job's own script has SLURM_PROCID=0 and the SLURM_NTASKS that it asked for, although it runs only once.
static bool is_slurm_script(void) {
    gint64 step = number_in("SLURM_STEP_ID", -1);
    bool is_in_job = g_getenv("SLURM_JOB_ID") || g_getenv("SLURM_ARRAY_TASK_ID");
    return is_in_job && (step < 0 || step >= FIRST_SPECIAL_STEP) && number_in("SLURM_PROCID", 0) == 0;
}

static char *array_shard(Error *error) {
    gint64 count = number_in("SLURM_ARRAY_TASK_COUNT", 0);
    gint64 lowest = number_in("SLURM_ARRAY_TASK_MIN", 0);
    gint64 step = MAX(number_in("SLURM_ARRAY_TASK_STEP", 1), 1);
    gint64 highest = number_in("SLURM_ARRAY_TASK_MAX", lowest + (count - 1) * step);
    if (highest == lowest + (count - 1) * step)
        return g_strdup_printf("%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT,
                               (number_in("SLURM_ARRAY_TASK_ID", 0) - lowest) / step, count);
    error_set(error, STATUS_USAGE,
              "'auto' cannot number a job array with gaps; write --shard $SLURM_ARRAY_TASK_ID/N");
    return NULL;
}

// mpirun comes first: inside a Slurm job its ranks all inherit the same Slurm variables.
char *launcher_shard(Error *error) {
    const char *const launchers[][2] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        {"PMI_RANK", "PMI_SIZE"},
        {"SLURM_PROCID", "SLURM_NTASKS"},
    };
    bool is_in_array = g_getenv("SLURM_ARRAY_TASK_ID") && g_getenv("SLURM_ARRAY_TASK_COUNT");
    for (size_t i = 0; i < G_N_ELEMENTS(launchers); i++) {
        const char *rank = g_getenv(launchers[i][0]);
        const char *count = g_getenv(launchers[i][1]);
        if (!rank || !count) continue;
        // A lone process in a job array is one of the array's tasks.
        bool is_alone = g_str_equal(count, "1");
        bool is_script = g_str_has_prefix(launchers[i][0], "SLURM") && is_slurm_script();
        if (is_alone ? !is_in_array : !is_script) return g_strconcat(rank, "/", count, NULL);
    }
    if (is_in_array) return array_shard(error);
    error_set(error, STATUS_USAGE,
              "'auto' finds no rank from Slurm or mpirun; start runcl with srun or mpirun, or write I/N");
    return NULL;
}
