// Files that no decoder reads, recognised only to say what they are.
#pragma once

#include "base/error.h"

// Fills `error` with what the file is and what to do about it, without the file's name.
void explain_other_file(GBytes *content, Error *error);
