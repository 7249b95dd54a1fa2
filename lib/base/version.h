// Defined in a file that the build generates.
#pragma once

extern const char runcl_version[];
extern const char runcl_build_type[];
extern const char runcl_cflags[];
extern const char runcl_ldflags[];
