/* The yardstick: the host a user would write in an hour. One launch of groups of 128, a blocking
 * read, a scalar loop to bytes, libpng's defaults.  usage: plain W H in.cl out.png
 * It prints the monotonic clock, in milliseconds, once the file is closed.
 * PHASES=1 prints where the time went; CLFLAGS passes build options. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <time.h>

static double clock_ms(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e3 + t.tv_nsec * 1e-6;
}

static void lap(const char *name) {
    static double last;
    double now = clock_ms();
    if (name && getenv("PHASES")) fprintf(stderr, "%s=%.1f ", name, now - last);
    last = now;
}

static void check(cl_int status, const char *what) {
    if (status) fprintf(stderr, "plain: %s: %d\n", what, status), exit(1);
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    int w = (int)strtol(argv[1], NULL, 10), h = (int)strtol(argv[2], NULL, 10);
    static char text[1 << 20];
    FILE *in = fopen(argv[3], "r");
    check(!in || !fread(text, 1, sizeof text - 1, in), "source");
    const char *source = text;
    cl_int e;
    cl_platform_id platform;
    cl_device_id device;
    lap(NULL);
    check(clGetPlatformIDs(1, &platform, NULL), "platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "device");
    lap("platform");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &e);
    check(e, "context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &e);
    lap("context");
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &e);
    check(clBuildProgram(program, 1, &device, getenv("CLFLAGS"), NULL, NULL), "build");
    cl_kernel kernel = clCreateKernel(program, "render", &e);
    check(e, "kernel");
    lap("build");
    size_t count = (size_t)w * h * 3, local = 128, global = (count / 3 + local - 1) / local * local;
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, global * 12, NULL, &e);
    check(e, "buffer");
    clSetKernelArg(kernel, 0, sizeof w, &w);
    clSetKernelArg(kernel, 1, sizeof h, &h);
    clSetKernelArg(kernel, 2, sizeof out, &out);
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL), "launch");
    check(clFinish(queue), "finish");
    lap("kernel");
    float *pixels = malloc(count * 4);
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, count * 4, pixels, 0, NULL, NULL), "read");
    lap("read");
    png_bytep bytes = malloc(count);
    for (size_t i = 0; i < count; i++) {
        float v = pixels[i] > 0 ? (pixels[i] < 1 ? pixels[i] : 1) : 0;
        bytes[i] = (png_byte)(v * 255 + 0.5f);
    }
    lap("bytes");
    png_image image = {.version = PNG_IMAGE_VERSION, .width = w, .height = h, .format = PNG_FORMAT_RGB};
    check(!png_image_write_to_file(&image, argv[4], 0, bytes, 0, NULL), "png");
    lap("png");
    printf("%.3f\n", clock_ms());
    if (getenv("PHASES")) fputs("ms\n", stderr);
    free(pixels);
    free(bytes);
    return 0;
}
