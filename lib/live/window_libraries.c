#include "live/window_libraries.h"

static bool load(const Library *library, void *pointers, Error *error) {
    const char *problem = library_open(library, pointers);
    return !problem ||
           fail(error, STATUS_USAGE,
                "--window needs %s, which cannot be loaded (%s); install it (%s on Debian), or use --serve",
                library->soname, problem, library->package);
}

bool window_libraries_load(Sdl *sdl, Cairo *cairo, Error *error) {
    const char *const of_sdl[] = {SDL_FUNCTIONS(LIBRARY_NAME) NULL};
    const char *const of_cairo[] = {CAIRO_FUNCTIONS(LIBRARY_NAME) NULL};
    return load(&(Library){"libSDL2-2.0.so.0", "libsdl2-2.0-0", of_sdl}, sdl, error) &&
           load(&(Library){"libcairo.so.2", "libcairo2", of_cairo}, cairo, error);
}
