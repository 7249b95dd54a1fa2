// Constants of the IR as OpenCL C, with all their bits.
#pragma once

#include "spirv/ir.h"

// Truth is 1.
void literal_write(const IrValue *constant, GString *text);

// Declares the array PREFIX_tableID.
void literal_write_table(const IrValue *constant, const char *prefix, IrId id, GString *text);
