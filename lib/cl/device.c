#include "cl/device.h"

#include "cl/api.h"
#include "cl/pocl.h"
#include "cl/program.h"

#include <CL/cl_ext.h>
#include <math.h>
#include <string.h>

#define MAX_PLATFORMS 64
#define MAX_DEVICES 256

// For g_free(); "" if the driver does not answer.
static char *device_text(cl_device_id id, cl_device_info name) {
    size_t bytes = 0;
    if (clGetDeviceInfo(id, name, 0, NULL, &bytes) != CL_SUCCESS) bytes = 0;
    char *text = g_malloc0(bytes + 1);
    if (bytes > 0 && clGetDeviceInfo(id, name, bytes, text, NULL) != CL_SUCCESS) *text = 0;
    return text;
}

static void describe_features(cl_device_id id, DeviceInfo *info) {
    const cl_device_info max_global_variable_size =
        0x104D; // of OpenCL 2.0; older drivers refuse the question
    size_t variable_bytes = 0;
    clGetDeviceInfo(id, max_global_variable_size, sizeof variable_bytes, &variable_bytes, NULL);
    info->mistreats_variables = variable_bytes == 0 && device_is_pocl(info);
    g_autofree char *version = device_text(id, CL_DEVICE_VERSION); // "OpenCL 1.2 ..."
    g_autofree char *extensions = device_text(id, CL_DEVICE_EXTENSIONS);
    info->version = (int)lround(10 * g_ascii_strtod(version + strcspn(version, G_CSET_DIGITS), NULL));
    info->features = hash_spans((Span[]){{version, strlen(version)}, {extensions, strlen(extensions)}}, 2);
}

// Two vectors at a time keep a processor busy while each waits for its last result.
static int lanes_for(cl_uint floats_in_vector) {
    const char *given = g_getenv("RUNCL_LANES");
    if (g_strcmp0(given, "8") == 0 || g_strcmp0(given, "16") == 0) return *given == '8' ? 8 : 16;
    return floats_in_vector >= 8 ? 16 : 8;
}

static bool describe_device(cl_platform_id platform, cl_device_id id, DeviceInfo *info, Error *error) {
    cl_device_type type = 0;
    cl_uint floats_in_vector = 0;
    cl_bool unified = 0;
    cl_bool images = 0;
    cl_device_fp_config doubles = 0;
#define QUERY(name, field)                                                                                   \
    { name, #name, sizeof(field), &(field) }
    const struct {
        cl_device_info name;
        const char *label;
        size_t bytes;
        void *value;
    } queries[] = {
        QUERY(CL_DEVICE_NAME, info->name),
        QUERY(CL_DRIVER_VERSION, info->driver),
        QUERY(CL_DEVICE_TYPE, type),
        QUERY(CL_DEVICE_HOST_UNIFIED_MEMORY, unified),
        QUERY(CL_DEVICE_IMAGE_SUPPORT, images),
        QUERY(CL_DEVICE_DOUBLE_FP_CONFIG, doubles),
        QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, floats_in_vector),
        QUERY(CL_DEVICE_MAX_COMPUTE_UNITS, info->compute_units),
        QUERY(CL_DEVICE_GLOBAL_MEM_SIZE, info->memory_bytes),
        QUERY(CL_DEVICE_MAX_MEM_ALLOC_SIZE, info->max_buffer_bytes),
        QUERY(CL_DEVICE_LOCAL_MEM_SIZE, info->local_bytes),
        QUERY(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, info->constant_bytes),
        QUERY(CL_DEVICE_MAX_WORK_ITEM_SIZES, info->max_group_sides),
        QUERY(CL_DEVICE_IMAGE2D_MAX_WIDTH, info->max_image_2d[0]),
        QUERY(CL_DEVICE_IMAGE2D_MAX_HEIGHT, info->max_image_2d[1]),
        QUERY(CL_DEVICE_IMAGE3D_MAX_WIDTH, info->max_image_3d[0]),
        QUERY(CL_DEVICE_IMAGE3D_MAX_HEIGHT, info->max_image_3d[1]),
        QUERY(CL_DEVICE_IMAGE3D_MAX_DEPTH, info->max_image_3d[2]),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++)
        if (!cl_check(clGetDeviceInfo(id, queries[i].name, queries[i].bytes, queries[i].value, NULL), error,
                      "ask a device for %s", queries[i].label))
            return false;
    g_strstrip(info->name);
    info->kind = type & CL_DEVICE_TYPE_GPU ? DEVICE_GPU : DEVICE_ACCELERATOR;
    if (type & CL_DEVICE_TYPE_CPU) info->kind = DEVICE_CPU; // Oclgrind claims every type
    bool is_real_cpu = type & CL_DEVICE_TYPE_CPU && !(type & CL_DEVICE_TYPE_GPU);
    if (is_real_cpu && unified && doubles) info->lanes = lanes_for(floats_in_vector);
    info->shares_memory = unified;
    info->has_images = images;
    info->has_doubles = doubles != 0;
    if (!cl_check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info->platform, info->platform, NULL),
                  error, "ask for a platform's name"))
        return false;
    describe_features(id, info);
    return true;
}

// One broken driver must not hide the others, so its error counts only if no device is left.
static GArray *ask_platforms(cl_device_id ids[MAX_DEVICES], Error *error) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    error_set(error, STATUS_DEVICE,
              "no OpenCL device is installed; install your GPU's OpenCL driver, or for any CPU: sudo apt "
              "install pocl-opencl-icd");
    cl_int status = clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR || !cl_check(status, error, "list the OpenCL platforms"))
        return NULL;
    g_autoptr(GArray) devices = g_array_new(false, false, sizeof(DeviceInfo));
    for (cl_uint p = 0; p < MIN(platform_count, MAX_PLATFORMS); p++) {
        cl_device_id found[MAX_DEVICES];
        cl_uint count = 0;
        status = clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, found, &count);
        if (status != CL_SUCCESS && !pocl_check_cache(platforms[p], error)) continue;
        if (status == CL_DEVICE_NOT_FOUND || !cl_check(status, error, "list the devices of platform %u", p))
            continue;
        for (cl_uint d = 0; d < count && d < MAX_DEVICES && devices->len < MAX_DEVICES; d++) {
            DeviceInfo info = {.index = (int)devices->len, .platform_index = (int)p};
            if (!describe_device(platforms[p], found[d], &info, error)) continue;
            ids[devices->len] = found[d];
            g_array_append_val(devices, info);
        }
    }
    return devices->len > 0 ? g_steal_pointer(&devices) : NULL;
}

static GArray *find_devices(cl_device_id ids[MAX_DEVICES], Error *error) {
    pthread_attr_t usual;
    pocl_enlarge_stacks(&usual);
    GArray *devices = ask_platforms(ids, error);
    pocl_restore_stacks(&usual);
    return devices;
}

GArray *devices_list(Error *error) {
    cl_device_id ids[MAX_DEVICES];
    return find_devices(ids, error);
}

static bool open_queue(Device *device, Error *error) {
    cl_int status = CL_SUCCESS;
    device->queue = clCreateCommandQueue(device->context, device->id,
                                         device->profiles ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    return cl_check(status, error, "open a queue on %s", device->info.name);
}

static bool has_old_gpu(const GArray *devices) {
    for (guint i = 0; i < devices->len; i++) {
        const DeviceInfo *info = &g_array_index(devices, DeviceInfo, i);
        if (info->kind == DEVICE_GPU && device_is_too_old(info)) return true;
    }
    return false;
}

static bool check_version(const DeviceInfo *info, Error *error) {
    return !device_is_too_old(info) ||
           fail(error, STATUS_DEVICE,
                "%s has only OpenCL %d.%d through %s, and runcl needs 1.2; install a newer driver for it, "
                "such as "
                "Mesa's Rusticl, or for any CPU: sudo apt install pocl-opencl-icd",
                info->name, info->version / 10, info->version % 10, info->platform);
}

static bool open_context(Device *device, Error *error) {
    cl_int status = CL_SUCCESS;
    pthread_attr_t usual;
    pocl_enlarge_stacks(&usual);
    device->context = clCreateContext(NULL, 1, &device->id, NULL, NULL, &status);
    pocl_restore_stacks(&usual);
    return cl_check(status, error, "open %s", device->info.name);
}

// RUNCL_CODER is for tests and benchmarks.
static DeviceCoding coding_for(const DeviceInfo *info) {
    const char *given = g_getenv("RUNCL_CODER");
    if (g_strcmp0(given, "device") == 0) return CODING_ALL;
    return info->kind == DEVICE_GPU && g_strcmp0(given, "host") != 0 ? CODING_LARGE : CODING_NONE;
}

Device *device_open(const DeviceOptions *options, int index, Error *error) {
    cl_device_id ids[MAX_DEVICES];
    g_autoptr(GArray) devices = find_devices(ids, error);
    if (!devices) return NULL;
    if (index < 0 || (guint)index >= devices->len) {
        g_autoptr(GArray) chosen = devices_choose(options, (DeviceInfo *)devices->data, devices->len, error);
        if (!chosen) return NULL;
        index = g_array_index(chosen, int, 0);
    }
    Device *device = g_new(Device, 1);
    *device = (Device){.info = g_array_index(devices, DeviceInfo, index),
                       .id = ids[index],
                       .profiles = options->profile,
                       .programs = g_ptr_array_new_with_free_func((GDestroyNotify)program_unref),
                       .idle_pinned = g_ptr_array_new_with_free_func(pinned_free),
                       .idle_scratch = g_ptr_array_new_with_free_func(scratch_free)};
    DeviceCoding coding = coding_for(&device->info);
    device->traits = (DeviceTraits){
        .is_fallback = device->info.kind == DEVICE_CPU && !options->name && options->platform < 0,
        .has_old_gpu = has_old_gpu(devices),
        .is_simulator = strstr(device->info.platform, "Oclgrind") != NULL,
        .coding = coding,
        .copies_pixels = device->info.kind != DEVICE_CPU || coding != CODING_NONE ||
                         g_strcmp0(g_getenv("RUNCL_TRANSFER"), "copy") == 0};
    if (check_version(&device->info, error) && open_context(device, error) && open_queue(device, error))
        return device;
    device_close(device);
    return NULL;
}

void device_close(Device *device) {
    if (!device) return;
    if (device->builder) program_unref(g_thread_join(device->builder));
    g_ptr_array_unref(device->idle_scratch);
    g_ptr_array_unref(device->idle_pinned);
    g_ptr_array_unref(device->programs);
    if (device->transfers) clReleaseCommandQueue(device->transfers);
    if (device->queue) clReleaseCommandQueue(device->queue);
    if (device->context) clReleaseContext(device->context);
    g_free(device);
}

const DeviceInfo *device_info(const Device *device) {
    return &device->info;
}

DeviceTraits device_traits(const Device *device) {
    return device->traits;
}

bool device_uses_cache(const Device *device) {
    return device->uses_cache;
}

bool device_configure(Device *device, const DeviceOptions *options, Error *error) {
    device->uses_cache = !options->no_cache && !device->traits.is_simulator;
    // The driver's last compilation must not count as the kernel's time.
    device->finishes_builds = options->timeout_seconds > 0;
    if (device->profiles == options->profile) return true;
    device->profiles = options->profile;
    return cl_check(clReleaseCommandQueue(device->queue), error, "close a queue") &&
           open_queue(device, error);
}

bool device_finish(Device *device, Error *error) {
    return cl_check(clFinish(device->queue), error, "finish the kernel on %s", device->info.name);
}
