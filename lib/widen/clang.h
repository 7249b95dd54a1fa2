// OpenCL C to SPIR-V, by the programs clang and llvm-spirv.
#pragma once

#include "base/error.h"

typedef struct {
    char *clang, *translator; // paths
} ClangTools;

// The two must be of one version. Failures here give a reason, such as "clang is not installed".
bool clang_find(ClangTools *tools, Error *error);
void clang_tools_clear(ClangTools *tools);

// `options` are the driver's. The status is STATUS_BUILD if the same text would fail again.
GBytes *clang_compile(const ClangTools *tools, const char *text, const char *options, Error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClangTools, clang_tools_clear)
