// The least that launches can cost: prints the milliseconds that a bare loop takes to run an empty kernel.
// usage: enqueue LAUNCHES WORK_ITEMS
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cl_int status, const char *what) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "enqueue: %s: OpenCL error %d\n", what, status);
    exit(1);
}

static void launch(cl_command_queue queue, cl_kernel kernel, size_t work_items, unsigned long times) {
    while (times--)
        check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL, 0, NULL, NULL), "launch");
    check(clFinish(queue), "finish");
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    unsigned long launches = strtoul(argv[1], NULL, 10), work_items = strtoul(argv[2], NULL, 10);
    const char *source = "kernel void nothing(global float *state) {}";
    cl_platform_id platform;
    cl_device_id device;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL), "platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 1, &device, NULL, NULL, NULL), "build");
    cl_kernel kernel = clCreateKernel(program, "nothing", NULL);
    cl_mem state = clCreateBuffer(context, CL_MEM_READ_WRITE, work_items * sizeof(float), NULL, NULL);
    check(clSetKernelArg(kernel, 0, sizeof state, &state), "argument");

    launch(queue, kernel, work_items, 1);
    gint64 start = g_get_monotonic_time();
    launch(queue, kernel, work_items, launches);
    printf("%.3f\n", (double)(g_get_monotonic_time() - start) / 1000);
    return 0;
}
