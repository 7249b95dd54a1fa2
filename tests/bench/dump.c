// The least that saving a buffer can cost: runs count.cl, and writes its buffer in a bare loop. A CPU's
// buffer is mapped, and a GPU's is read in pieces into pinned memory. It prints the clock once the file is
// closed. With LOOP_ALONE set, it prints the milliseconds of that loop instead. usage: dump COUNT count.cl
// out.bin
#define CL_TARGET_OPENCL_VERSION 120
#include "yardstick/peer.h"

#include <CL/cl.h>

#define PIECE_BYTES ((size_t)16 << 20)

static void *map(cl_command_queue queue, cl_mem buffer, cl_map_flags flags, size_t bytes) {
    void *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, 0, bytes, 0, NULL, NULL, NULL);
    require(mapped != NULL, "mapping");
    return mapped;
}

static void write_in_pieces(cl_context context, cl_command_queue queue, cl_mem buffer, size_t bytes,
                            FILE *file) {
    cl_mem pinned = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, PIECE_BYTES, NULL, NULL);
    void *piece = map(queue, pinned, CL_MAP_WRITE_INVALIDATE_REGION, PIECE_BYTES);
    for (size_t offset = 0; offset < bytes; offset += PIECE_BYTES) {
        size_t length = MIN(PIECE_BYTES, bytes - offset);
        require(clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, length, piece, 0, NULL, NULL) ==
                    CL_SUCCESS,
                "reading");
        require(fwrite(piece, 1, length, file) == length, "writing");
    }
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    size_t count = (size_t)positive_number(argv[1]);
    size_t bytes = count * sizeof(cl_uint);
    g_autofree char *source = NULL;
    require(g_file_get_contents(argv[2], &source, NULL, NULL), "reading the source");

    cl_platform_id platform;
    cl_device_id device;
    cl_device_type type;
    require(clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS &&
                clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS &&
                clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL) == CL_SUCCESS,
            "finding a device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, NULL);
    require(clBuildProgram(program, 1, &device, NULL, NULL, NULL) == CL_SUCCESS, "building");
    cl_kernel kernel = clCreateKernel(program, "count", NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    require(clSetKernelArg(kernel, 0, sizeof buffer, &buffer) == CL_SUCCESS &&
                clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL) == CL_SUCCESS &&
                clFinish(queue) == CL_SUCCESS,
            "running");

    double started = clock_ms();
    FILE *file = fopen(argv[3], "wb");
    require(file != NULL, "opening the file");
    if (type & CL_DEVICE_TYPE_CPU)
        require(fwrite(map(queue, buffer, CL_MAP_READ, bytes), 1, bytes, file) == bytes, "writing");
    else
        write_in_pieces(context, queue, buffer, bytes, file);
    require(fclose(file) == 0, "closing the file");
    printf("%.3f\n", clock_ms() - (g_getenv("LOOP_ALONE") ? started : 0));
    return 0;
}
