// What a program's code shows about its kernels. Each answer is worked out once, so that asking again, as
// every new plan does, costs nothing that grows with the source.
#pragma once

#include "plan/access.h"
#include "plan/bounds.h"
#include "plan/variables.h"
#include "source/source.h"

typedef struct Study Study;

// The source and the options outlive the study. For `mispredicted`, and for when it fails, see code_read().
Study *study_new(const Source *source, const PictureOptions *options, const GArray *mispredicted,
                 Error *error);
// Accepts NULL.
void study_free(Study *study);

const Outline *study_outline(const Study *study);

// See traits.h, bounds.h, access.h and variables.h.
Traits study_traits(Study *study, const char *kernel);
bool study_reads_value(Study *study, const char *kernel, const char *argument);
Texels study_texels(Study *study, const char *kernel, const char *image, bool written);
unsigned study_checked_axes(Study *study, const char *kernel, int dimensions, const SizeArgument *arguments,
                            int argument_count);
size_t study_own_elements(Study *study, const char *kernel, const char *pointer);
Access study_access(Study *study, const char *kernel, const char *pointer, bool may_hold_arrays);
Variables study_variables(const Study *study);

// For a process that has no device: whether the program has variables on any device.
bool source_may_have_variables(const Source *source, const PictureOptions *options);

// Whether the code can adapt to an image's size: it asks for that, or samples at coordinates from 0 to 1.
bool study_adapts_to_images(const Study *study);

// Where the code declares a constant array of float3, or a place with no file.
Place study_constant_float3_array(const Study *study);

// Whether --probe has a TRACE() to turn on.
bool study_can_trace(const Study *study);

// Messages about the picture, for what the questions so far could not settle.
const GPtrArray *study_warnings(const Study *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)
