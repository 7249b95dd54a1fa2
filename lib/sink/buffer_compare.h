// Compares a buffer with an array, value by value.
#pragma once

#include "codec/array.h"
#include "engine/types.h"
#include "protocol/comparison.h"

// `result` starts zeroed, but for its tolerance. A reference that does not fit is a result, and no failure.
bool buffer_compare(Device *device, const BufferView *view, const Array *reference, BufferComparison *result,
                    Error *error);
