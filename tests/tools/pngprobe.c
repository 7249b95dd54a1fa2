// Reads PNG files for the tests, with libpng alone. Samples are reported as stored (0..255, or 0..65535
// at 16 bits), one for each channel of the file, joined by commas.
#include <math.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: pngprobe size FILE            WxH\n"
    "       pngprobe format FILE          such as rgb8, rgba16 or gray8\n"
    "       pngprobe pixel FILE X,Y       R,G,B\n"
    "       pngprobe pixels FILE          a line of X,Y,R,G,B for each pixel\n"
    "       pngprobe mean FILE [X,Y,W,H]  the mean of each channel\n"
    "       pngprobe diff FILE FILE       largest difference, differing pixels, PSNR\n"
    "       pngprobe rival FILE           its bytes if libpng wrote it with its defaults\n";

enum { MAX_CHANNELS = 4, PSNR_OF_EQUAL_PICTURES = 999 };

typedef struct {
    png_structp png;
    png_infop info;
    png_bytepp rows;
    long width, height;
    int channels, depth;
} Picture;

typedef struct {
    long x, y, width, height;
} Region;

static _Noreturn void die(const char *subject, const char *problem) {
    fprintf(stderr, "pngprobe: %s: %s\n", subject, problem);
    _Exit(2);
}

static void on_png_error(png_structp png, png_const_charp message) {
    die(png_get_error_ptr(png), message);
}

static Picture load(char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) die(path, "cannot be opened");
    // A warning is a fault too: these are files that runcl has written.
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, path, on_png_error, on_png_error);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND, NULL);
    fclose(file);
    return (Picture){.png = png,
                     .info = info,
                     .rows = png_get_rows(png, info),
                     .width = png_get_image_width(png, info),
                     .height = png_get_image_height(png, info),
                     .channels = png_get_channels(png, info),
                     .depth = png_get_bit_depth(png, info)};
}

static void unload(Picture *picture) {
    png_destroy_read_struct(&picture->png, &picture->info, NULL);
}

static int sample(const Picture *picture, long x, long y, int channel) {
    png_bytep at = picture->rows[y] + (x * picture->channels + channel) * (picture->depth / 8);
    return picture->depth == 16 ? at[0] << 8 | at[1] : at[0];
}

// "X,Y" is one pixel, "X,Y,W,H" a rectangle and NULL the whole picture.
static Region parse_region(const Picture *picture, char *text) {
    if (!text) return (Region){0, 0, picture->width, picture->height};
    long numbers[] = {-1, -1, 1, 1};
    char *rest = text;
    for (int i = 0; i < 4 && *rest; i++) numbers[i] = strtol(rest + (i > 0), &rest, 10);
    Region region = {numbers[0], numbers[1], numbers[2], numbers[3]};
    if (*rest || region.x < 0 || region.y < 0 || region.width < 1 || region.height < 1 ||
        region.x + region.width > picture->width || region.y + region.height > picture->height)
        die(text, "is not inside the picture");
    return region;
}

static void print_mean(const Picture *picture, Region region) {
    for (int channel = 0; channel < picture->channels; channel++) {
        double sum = 0;
        for (long y = region.y; y < region.y + region.height; y++)
            for (long x = region.x; x < region.x + region.width; x++) sum += sample(picture, x, y, channel);
        printf("%s%.7g", channel ? "," : "", sum / (double)(region.width * region.height));
    }
    putchar('\n');
}

static void print_pixels(const Picture *picture) {
    for (long y = 0; y < picture->height; y++)
        for (long x = 0; x < picture->width; x++) {
            printf("%ld,%ld,", x, y);
            print_mean(picture, (Region){x, y, 1, 1});
        }
}

// Grey counts as equal red, green and blue, and a missing alpha as opaque.
static int rgba_sample(const Picture *picture, long x, long y, int channel) {
    bool has_alpha = picture->channels % 2 == 0;
    if (channel < 3) return sample(picture, x, y, picture->channels < 3 ? 0 : channel);
    return has_alpha ? sample(picture, x, y, picture->channels - 1) : (1 << picture->depth) - 1;
}

static void print_difference(const Picture *a, char *other_path) {
    Picture b = load(other_path);
    if (a->width != b.width || a->height != b.height) die(other_path, "has another size");
    if (a->depth != b.depth) die(other_path, "has another depth");
    int channels = a->channels % 2 && b.channels % 2 ? 3 : MAX_CHANNELS, largest = 0;
    long differing = 0;
    double squares = 0;
    for (long y = 0; y < a->height; y++)
        for (long x = 0; x < a->width; x++) {
            bool differs = false;
            for (int channel = 0; channel < channels; channel++) {
                int difference = abs(rgba_sample(a, x, y, channel) - rgba_sample(&b, x, y, channel));
                if (difference > largest) largest = difference;
                squares += (double)difference * difference;
                differs |= difference > 0;
            }
            differing += differs;
        }
    double error = sqrt(squares / (double)(a->width * a->height * channels));
    double psnr = differing ? 20 * log10(((1 << a->depth) - 1) / error) : PSNR_OF_EQUAL_PICTURES;
    printf("%d %ld %.2f\n", largest, differing, psnr);
    unload(&b);
}

static void count_bytes(png_structp png, png_bytep bytes __attribute__((unused)), size_t count) {
    *(size_t *)png_get_io_ptr(png) += count;
}

static void print_rival_size(const Picture *picture, char *path) {
    size_t size = 0;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, path, on_png_error, on_png_error);
    png_set_write_fn(png, &size, count_bytes, NULL);
    png_write_png(png, picture->info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, NULL);
    printf("%zu\n", size);
}

int main(int argc, char **argv) {
    static const char *const layouts[] = {"gray", "graya", "rgb", "rgba"};
    if (argc < 3 || argc > 4) {
        fputs(usage, stderr);
        return 2;
    }
    const char *command = argv[1];
    char *operand = argv[3];
    Picture picture = load(argv[2]);
    if (strcmp(command, "size") == 0)
        printf("%ldx%ld\n", picture.width, picture.height);
    else if (strcmp(command, "format") == 0)
        printf("%s%d\n", layouts[picture.channels - 1], picture.depth);
    else if (strcmp(command, "mean") == 0 || (strcmp(command, "pixel") == 0 && operand))
        print_mean(&picture, parse_region(&picture, operand));
    else if (strcmp(command, "pixels") == 0)
        print_pixels(&picture);
    else if (strcmp(command, "diff") == 0 && operand)
        print_difference(&picture, operand);
    else if (strcmp(command, "rival") == 0)
        print_rival_size(&picture, argv[2]);
    else
        die(command, usage);
    unload(&picture);
    return 0;
}
