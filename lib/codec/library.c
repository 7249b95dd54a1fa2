#include "codec/library.h"

#include <dlfcn.h>
#include <string.h>

const char *library_open(const Library *library, void *pointers) {
    void *handle = dlopen(library->soname, RTLD_LAZY | RTLD_LOCAL);
    bool ok = handle != NULL;
    for (size_t i = 0; ok && library->functions[i]; i++) {
        void *function = dlsym(handle, library->functions[i]);
        memcpy((char *)pointers + i * sizeof function, &function, sizeof function);
        ok = function != NULL;
    }
    return ok ? NULL : dlerror();
}

bool library_load(const Library *library, const char *format, void *pointers, Error *error) {
    const char *problem = library_open(library, pointers);
    return !problem ||
           fail(error, STATUS_USAGE,
                "reading %s needs %s, which cannot be loaded (%s); install it (%s on Debian), or save "
                "the file in another format",
                format, library->soname, problem, library->package);
}
