#include "cl/pocl.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

// 1 MiB for each work-item of a usual group. It is address space, and costs memory only as far as it is used.
#define STACK_BYTES ((size_t)272 << 20)
// A kernel takes its whole frame at once, so a small guard would let it land in another thread's stack.
#define STACK_GUARD_BYTES ((size_t)1 << 30)

static bool is_address_space_free(void) {
    struct rlimit all = {0};
    struct rlimit data = {0};
    g_autofree char *overcommit = NULL;
    getrlimit(RLIMIT_AS, &all);
    getrlimit(RLIMIT_DATA, &data);
    g_file_get_contents("/proc/sys/vm/overcommit_memory", &overcommit, NULL, NULL);
    bool is_accounted = overcommit && *overcommit == '2';
    return all.rlim_cur == RLIM_INFINITY && data.rlim_cur == RLIM_INFINITY && !is_accounted;
}

void pocl_enlarge_stacks(pthread_attr_t *usual) {
    pthread_getattr_default_np(usual);
    if (!is_address_space_free()) return;
    size_t usual_bytes = 0;
    pthread_attr_t large;
    pthread_attr_getstacksize(usual, &usual_bytes);
    pthread_attr_init(&large);
    pthread_attr_setstacksize(&large, MAX(usual_bytes, STACK_BYTES));
    pthread_attr_setguardsize(&large, STACK_GUARD_BYTES);
    pthread_setattr_default_np(&large);
    pthread_attr_destroy(&large);
}

void pocl_restore_stacks(pthread_attr_t *usual) {
    pthread_setattr_default_np(usual);
    pthread_attr_destroy(usual);
}

bool pocl_check_cache(cl_platform_id platform, Error *error) {
    char name[256] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name - 1, name, NULL);
    if (!g_str_has_prefix(name, POCL_PLATFORM_NAME)) return true;
    const char *given = g_getenv("POCL_CACHE_DIR");
    g_autofree char *folder =
        given ? g_strdup(given) : g_build_filename(g_get_user_cache_dir(), "pocl", "kcache", NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK) == 0) return true;
    return fail(error, STATUS_DEVICE,
                "PoCL cannot write its cache folder %s: %s; set %s to a folder that can be written", folder,
                g_strerror(errno), given ? "POCL_CACHE_DIR" : "XDG_CACHE_HOME");
}
