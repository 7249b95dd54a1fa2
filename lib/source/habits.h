// Recognises the habits of GLSL, HLSL, CUDA and C behind a compiler's message. A cure is a constant
// text, one for each kind of habit; it is NULL if no habit is recognised.
#pragma once

#include "source/complaint.h"

const char *cure_for_error(const Complaint *complaint);

// Most warnings have no cure, which this tells without the cost of reading the code.
bool warning_may_have_cure(const char *message, bool build_failed);

// Only for those that may have one.
const char *cure_for_warning(const Complaint *complaint);

// For a function that the linker misses. Sets `at` to the first token with its name.
const char *cure_for_link_error(const Outline *outline, const char *log, guint *at);
