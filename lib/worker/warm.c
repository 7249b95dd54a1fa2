#include "worker/warm.h"

#include "base/channel.h"
#include "protocol/messages.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

// Each holds a context on the device. Further callers at the same moment start cold.
#define SLOTS 4
// A worker may still be saving its last program when the next caller comes.
#define HELLO_MS 3000
#define SOCKET_SUFFIX ".socket"

static char *folder_path(void) {
    const char *runtime = g_getenv("XDG_RUNTIME_DIR");
    if (runtime && g_path_is_absolute(runtime)) return g_build_filename(runtime, "runcl", NULL);
    return g_strdup_printf("%s/runcl-%u", g_get_tmp_dir(), (unsigned)geteuid());
}

// -1 unless the folder is the user's, and no one else's to enter.
static int open_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat info;
    if (folder < 0 || (fstat(folder, &info) == 0 && info.st_uid == geteuid() && (info.st_mode & 077) == 0))
        return folder;
    close(folder);
    return -1;
}

static bool concerns_worker(const char *variable) {
    const char *const prefixes[] = {"OCL_", "OPENCL_", "POCL_", "CUDA_", "NV", "__NV", "CL_", "INTEL_", "NEO",
                                    "ZE_", "RUSTICL_", "HSA_", "HIP_", "ROCR_", "GPU_", "AMD_", "CLOVER_",
                                    "IGC_", "LD_", "PATH=", "HOME=", "XDG_CACHE_HOME=", "RUNCL_CACHE_MB=",
                                    "RUNCL_TRANSFER=", "RUNCL_CODER=", "RUNCL_LANES=", "RUNCL_MEDIA=",
                                    // The worker reads --shard auto for itself.
                                    "OMPI_COMM_WORLD_", "PMI_RANK=", "PMI_SIZE=", "SLURM_PROCID=",
                                    "SLURM_NTASKS=", "SLURM_JOB_ID=", "SLURM_STEP_ID=", "SLURM_ARRAY_TASK_"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(variable, prefixes[i])) return true;
    return false;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static Hash settings_hash(const Job *flags) {
    struct stat self = {0};
    cpu_set_t cores = {0};
    struct rlimit limits[2] = {0};
    stat("/proc/self/exe", &self);
    sched_getaffinity(0, sizeof cores, &cores);
    getrlimit(RLIMIT_FSIZE, &limits[0]);
    getrlimit(RLIMIT_AS, &limits[1]);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%ju %ju %d %d %s\n", (uintmax_t)self.st_dev, (uintmax_t)self.st_ino,
                    getpriority(PRIO_PROCESS, 0), flags->device.platform,
                    flags->device.name ? flags->device.name : "");
    g_auto(GStrv) variables = g_get_environ();
    qsort(variables, g_strv_length(variables), sizeof *variables, by_text);
    for (char **variable = variables; *variable; variable++)
        if (concerns_worker(*variable)) g_string_append_printf(text, "%s\n", *variable);
    return hash_spans((Span[]){{text->str, text->len},
                               {&self.st_mtim, sizeof self.st_mtim},
                               {&cores, sizeof cores},
                               {limits, sizeof limits}},
                      4);
}

// Through the folder's descriptor, since a socket's path may have only 107 bytes.
static struct sockaddr_un address_of(int folder, const char *name) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder, name);
    return address;
}

// Returns the channel to a worker that has answered, or -1.
static int call(int folder, const char *name, pid_t *pid) {
    struct sockaddr_un address = address_of(folder, name);
    int channel = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    g_auto(Message) hello = {0};
    if (connect(channel, (struct sockaddr *)&address, sizeof address) == 0 &&
        poll(&(struct pollfd){channel, POLLIN, 0}, 1, HELLO_MS) > 0 && channel_receive(channel, &hello) &&
        hello.type == MESSAGE_HELLO && hello.bytes == sizeof *pid) {
        memcpy(pid, hello.data, sizeof *pid);
        return channel;
    }
    close(channel);
    return -1;
}

static int listen_at(int folder, const char *name) {
    struct sockaddr_un address = address_of(folder, name);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
        fchmodat(folder, name, 0600, 0) == 0 && listen(listener, SLOTS) == 0)
        return listener;
    close(listener);
    return -1;
}

// `name` is the socket's. With `may_start`, an empty slot gets a listener.
static WarmSlot try_slot(int folder, const char *name, bool may_start) {
    WarmSlot slot = WARM_SLOT_NONE;
    if (!may_start && faccessat(folder, name, F_OK, 0) != 0) return slot;
    g_autofree char *lock_name = g_strconcat(name, ".lock", NULL);
    slot.lock = openat(folder, lock_name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (slot.lock >= 0 && flock(slot.lock, LOCK_EX | LOCK_NB) == 0) {
        slot.channel = call(folder, name, &slot.pid);
        if (slot.channel < 0) unlinkat(folder, name, 0);
        if (slot.channel < 0 && may_start) slot.listener = listen_at(folder, name);
        if (slot.channel >= 0 || slot.listener >= 0) return slot;
    }
    if (slot.lock >= 0) close(slot.lock);
    return WARM_SLOT_NONE;
}

WarmSlot warm_claim(const Job *flags) {
    bool keeps = flags->device.keep_warm_seconds > 0;
    g_autofree char *path = folder_path();
    if (keeps) mkdir(path, 0700);
    int folder = open_folder(path);
    WarmSlot slot = WARM_SLOT_NONE;
    if (folder < 0) return slot;
    Hash settings = settings_hash(flags);
    // Any waiting worker comes before a new one.
    for (int turn = 0; slot.lock < 0 && turn < (keeps ? 2 : 1) * SLOTS; turn++) {
        g_autofree char *name = g_strdup_printf("%s-%d" SOCKET_SUFFIX, settings.text, turn % SLOTS);
        slot = try_slot(folder, name, turn >= SLOTS);
        g_snprintf(slot.path, sizeof slot.path, "%s/%s", path, name);
    }
    close(folder);
    return slot;
}

void warm_detach(const WarmSlot *slot, int channel) {
    setsid();
    g_autoptr(GArray) inherited = g_array_new(false, false, sizeof(int));
    GDir *listing = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_array_append_vals(inherited, &(int){(int)strtol(name, NULL, 10)}, 1);
    if (listing) g_dir_close(listing);
    for (guint i = 0; i < inherited->len; i++) {
        int fd = g_array_index(inherited, int, i);
        if (fd > STDERR_FILENO && fd != channel && fd != slot->listener) close(fd);
    }
    // With no supervisor around, kill and a logout must be able to end it.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

void warm_close_all(void) {
    g_autofree char *path = folder_path();
    int folder = open_folder(path);
    if (folder < 0) return;
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        WarmSlot slot =
            g_str_has_suffix(name, SOCKET_SUFFIX) ? try_slot(folder, name, false) : WARM_SLOT_NONE;
        if (slot.channel < 0) continue;
        channel_send(slot.channel, MESSAGE_LINGER, (Span){&(double){0}, sizeof(double)}, NULL, 0);
        shutdown(slot.channel, SHUT_WR);
        for (Message message; channel_receive(slot.channel, &message);) message_clear(&message);
        close(slot.channel);
        close(slot.lock);
    }
    close(folder);
}
