// usage: tuned W H in.cl out.png [REPEATS]
// plain.c as a user who cares for speed would write it: the device makes the bytes, they cross through pinned
// memory, and all cores deflate them in bands with zlib's quickest settings, as pigz does. Further pictures
// keep the context, the program and the buffers. CLFLAGS passes build options; peer.h says what it prints.
#define CL_TARGET_OPENCL_VERSION 120
#include "peer.h"

#include <CL/cl.h>
#include <string.h>
#include <zlib.h>

enum { GROUP_SIZE = 128, BAND_ROWS = 32, FILTER_UP = 2 };

static const char to_bytes_source[] = "\nkernel void to_bytes(global const float *in, global uchar *out) {\n"
                                      "    size_t i = get_global_id(0);\n"
                                      "    out[i] = (uchar)(clamp(in[i], 0.f, 1.f) * 255 + .5f);\n"
                                      "}\n";

typedef struct {
    uint8_t *bytes;
    size_t size, input_size;
    uLong checksum;
} Band;

typedef struct {
    int width, height;
    const char *path;
    size_t work_items;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel render, to_bytes;
    cl_mem floats, bytes, pinned;
    uint8_t *pixels; // `pinned`, mapped
    Band *bands;
    int band_count, next_band;
} Host;

static cl_mem new_buffer(const Host *host, cl_mem_flags flags, size_t size) {
    cl_mem buffer = clCreateBuffer(host->context, flags, size, NULL, NULL);
    require(buffer, "making a buffer");
    return buffer;
}

static void open_device(Host *host, const char *source) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    require(!clGetPlatformIDs(1, &platform, NULL) &&
                !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL),
            "finding a device");
    host->context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    host->queue = clCreateCommandQueue(host->context, device, 0, NULL);
    host->program =
        clCreateProgramWithSource(host->context, 2, (const char *[]){source, to_bytes_source}, NULL, NULL);
    require(!clBuildProgram(host->program, 1, &device, getenv("CLFLAGS"), NULL, NULL), "building");
    host->render = clCreateKernel(host->program, "render", NULL);
    host->to_bytes = clCreateKernel(host->program, "to_bytes", NULL);

    host->work_items = ((size_t)host->width * host->height + GROUP_SIZE - 1) / GROUP_SIZE * GROUP_SIZE;
    const size_t values = 3 * host->work_items;
    host->floats = new_buffer(host, CL_MEM_READ_WRITE, values * sizeof(float));
    host->bytes = new_buffer(host, CL_MEM_WRITE_ONLY, values);
    host->pinned = new_buffer(host, CL_MEM_ALLOC_HOST_PTR, values);
    host->pixels = clEnqueueMapBuffer(host->queue, host->pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                      values, 0, NULL, NULL, NULL);
    require(host->pixels, "mapping");
    clSetKernelArg(host->render, 0, sizeof(int), &host->width);
    clSetKernelArg(host->render, 1, sizeof(int), &host->height);
    clSetKernelArg(host->render, 2, sizeof(cl_mem), &host->floats);
    clSetKernelArg(host->to_bytes, 0, sizeof(cl_mem), &host->floats);
    clSetKernelArg(host->to_bytes, 1, sizeof(cl_mem), &host->bytes);
}

static void close_device(const Host *host) {
    clEnqueueUnmapMemObject(host->queue, host->pinned, host->pixels, 0, NULL, NULL);
    clFinish(host->queue);
    clReleaseMemObject(host->pinned);
    clReleaseMemObject(host->bytes);
    clReleaseMemObject(host->floats);
    clReleaseKernel(host->to_bytes);
    clReleaseKernel(host->render);
    clReleaseProgram(host->program);
    clReleaseCommandQueue(host->queue);
    clReleaseContext(host->context);
}

// In blocks of a fixed size, which GCC vectorises at -O2.
static void subtract(const uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                     uint8_t *restrict to) {
    size_t i = 0;
    for (; i + 16 <= size; i += 16)
        for (size_t lane = 0; lane < 16; lane++) to[i + lane] = row[i + lane] - above[i + lane];
    for (; i < size; i++) to[i] = row[i] - above[i];
}

static Band deflate_band(const Host *host, int index) {
    const size_t row_bytes = 3 * (size_t)host->width;
    const int first = index * BAND_ROWS, rows = MIN(BAND_ROWS, host->height - first);
    Band band = {.input_size = rows * (row_bytes + 1)};
    g_autofree uint8_t *filtered = g_malloc(band.input_size);
    for (int y = first; y < first + rows; y++) {
        const uint8_t *row = host->pixels + y * row_bytes;
        uint8_t *to = filtered + (y - first) * (row_bytes + 1);
        *to++ = FILTER_UP;
        if (y == 0) memcpy(to, row, row_bytes);
        if (y > 0) subtract(row, row - row_bytes, row_bytes, to);
    }
    band.checksum = adler32(1, filtered, band.input_size);
    const size_t room = 2 * compressBound(band.input_size);
    band.bytes = g_malloc(room);
    z_stream stream = {
        .next_in = filtered, .avail_in = band.input_size, .next_out = band.bytes, .avail_out = room};
    require(deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK &&
                deflate(&stream, index == host->band_count - 1 ? Z_FINISH : Z_SYNC_FLUSH) >= Z_OK,
            "deflating");
    band.size = stream.total_out;
    deflateEnd(&stream);
    return band;
}

static void *deflate_bands(void *context) {
    Host *host = context;
    for (int index; (index = g_atomic_int_add(&host->next_band, 1)) < host->band_count;)
        host->bands[index] = deflate_band(host, index);
    return NULL;
}

static void put_chunk(FILE *file, const char *type, const void *data, size_t size) {
    uLong crc = crc32(crc32(0, (const uint8_t *)type, 4), data, size);
    fwrite(&(uint32_t){g_htonl(size)}, 4, 1, file);
    fwrite(type, 1, 4, file);
    fwrite(data, 1, size, file);
    fwrite(&(uint32_t){g_htonl(crc)}, 4, 1, file);
}

static void write_bands(const Host *host) {
    FILE *file = fopen(host->path, "wb");
    require(file, "opening the picture");
    uint8_t header[13] = {[8] = 8, [9] = 2}; // RGB bytes
    memcpy(header, (uint32_t[]){g_htonl(host->width), g_htonl(host->height)}, 8);
    fputs("\x89PNG\r\n\x1a\n", file);
    put_chunk(file, "IHDR", header, sizeof header);
    put_chunk(file, "IDAT", "\x78\x01", 2);
    uLong checksum = 1;
    for (const Band *band = host->bands; band < host->bands + host->band_count; band++) {
        put_chunk(file, "IDAT", band->bytes, band->size);
        checksum = adler32_combine(checksum, band->checksum, (z_off_t)band->input_size);
        g_free(band->bytes);
    }
    put_chunk(file, "IDAT", &(uint32_t){g_htonl(checksum)}, 4);
    put_chunk(file, "IEND", "", 0);
    require(!ferror(file) && !fclose(file), "writing the picture");
}

static void make_picture(void *context) {
    Host *host = context;
    const size_t group = GROUP_SIZE, values = 3 * host->work_items;
    require(
        !clEnqueueNDRangeKernel(host->queue, host->render, 1, NULL, &host->work_items, &group, 0, NULL,
                                NULL) &&
            !clEnqueueNDRangeKernel(host->queue, host->to_bytes, 1, NULL, &values, NULL, 0, NULL, NULL) &&
            !clEnqueueReadBuffer(host->queue, host->bytes, CL_TRUE, 0, values, host->pixels, 0, NULL, NULL),
        "rendering");
    const int helpers = MIN((int)g_get_num_processors(), host->band_count) - 1;
    g_autofree GThread **threads = g_new(GThread *, helpers);
    host->next_band = 0;
    for (int i = 0; i < helpers; i++) threads[i] = g_thread_new(NULL, deflate_bands, host);
    deflate_bands(host);
    for (int i = 0; i < helpers; i++) g_thread_join(threads[i]);
    write_bands(host);
}

int main(int argc, char **argv) {
    g_autofree char *source = NULL;
    if ((argc != 5 && argc != 6) || !g_file_get_contents(argv[3], &source, NULL, NULL)) {
        fputs("usage: tuned W H in.cl out.png [REPEATS]\n", stderr);
        return 2;
    }
    Host host = {.width = positive_number(argv[1]), .height = positive_number(argv[2]), .path = argv[4]};
    host.band_count = (host.height + BAND_ROWS - 1) / BAND_ROWS;
    host.bands = g_new(Band, host.band_count);
    open_device(&host, source);
    make_picture(&host);
    printf("%.3f\n", argc == 6 ? median_ms(make_picture, &host, positive_number(argv[5])) : clock_ms());
    close_device(&host);
    g_free(host.bands);
    return 0;
}
