// usage: glref RENDERER W H in.glsl out.png [REPEATS]
// Draws a Shadertoy shader of one pass, at time 0, through EGL and OpenGL ES 3 with no window. It takes the
// first device whose name contains RENDERER, such as llvmpipe, and exits with 3 if there is none.
// peer.h says what it prints; the further pictures are only drawn, not read back or written.
#include "peer.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

enum { MAX_DEVICES = 32, NO_SUCH_RENDERER = 3 };

static const char vertex_source[] =
    "#version 300 es\n"
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3. : -1., gl_VertexID == 2 ? 3. : -1., 0, 1); }\n";

static const char fragment_head[] = "#version 300 es\n"
                                    "precision highp float;\n"
                                    "precision highp int;\n"
                                    "uniform vec3 iResolution;\n"
                                    "uniform float iTime;\n"
                                    "uniform int iFrame;\n"
                                    "uniform vec4 iMouse;\n"
                                    "#define HW_PERFORMANCE 1\n"
                                    "out vec4 glref_color;\n"
                                    "void mainImage(out vec4 color, in vec2 position);\n"
                                    "void main() {\n"
                                    "    mainImage(glref_color, gl_FragCoord.xy);\n"
                                    "    glref_color.a = 1.;\n"
                                    "}\n"
                                    "#line 1\n";

static bool make_current(EGLDisplay display) {
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_ES3_BIT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count < 1)
        return false;
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void close_display(EGLDisplay display) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
    eglReleaseThread();
}

static EGLDisplay open_display(const char *renderer) {
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count)) return EGL_NO_DISPLAY;
    for (int i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (make_current(display) && strstr((const char *)glGetString(GL_RENDERER), renderer)) return display;
        close_display(display);
    }
    return EGL_NO_DISPLAY;
}

static void attach_shader(GLuint program, GLenum kind, const char *head, const char *body) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2, (const char *[]){head, body}, NULL);
    glCompileShader(shader);
    char log[8192] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fputs(log, stderr);
    glAttachShader(program, shader);
}

static void prepare(const char *source, int width, int height) {
    GLuint renderbuffer = 0, framebuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE, "making the framebuffer");
    glViewport(0, 0, width, height);
    glDisable(GL_DITHER);

    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source, "");
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_head, source);
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    require(is_linked, "building");
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), (float)width, (float)height, 1);
}

static void draw(void *context G_GNUC_UNUSED) {
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
}

// With libpng's quickest level, and one filter.
static void save(const char *path, int width, int height) {
    const size_t row_bytes = 4 * (size_t)width;
    g_autofree uint8_t *pixels = g_malloc(row_bytes * height);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    require(glGetError() == GL_NO_ERROR, "drawing");
    FILE *file = fopen(path, "wb");
    require(file, "opening the picture");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_set_compression_strategy(png, Z_DEFAULT_STRATEGY);
    png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = height - 1; y >= 0; y--) png_write_row(png, pixels + y * row_bytes); // GL's rows run upward
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    require(!fclose(file), "writing the picture");
}

int main(int argc, char **argv) {
    g_autofree char *source = NULL;
    if ((argc != 6 && argc != 7) || !g_file_get_contents(argv[4], &source, NULL, NULL)) {
        fputs("usage: glref RENDERER W H in.glsl out.png [REPEATS]\n", stderr);
        return 2;
    }
    const int width = positive_number(argv[2]), height = positive_number(argv[3]);
    EGLDisplay display = open_display(argv[1]);
    if (display == EGL_NO_DISPLAY) {
        fprintf(stderr, "glref: no EGL device is called %s\n", argv[1]);
        return NO_SUCH_RENDERER;
    }
    prepare(source, width, height);
    draw(NULL); // drivers finish compiling in the first draw
    save(argv[5], width, height);
    printf("%.3f\n", argc == 7 ? median_ms(draw, NULL, positive_number(argv[6])) : clock_ms());
    close_display(display);
    return 0;
}
