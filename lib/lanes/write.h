#pragma once

#include "lanes/divergence.h"
#include "lanes/lanes.h"

void write_program(const IrProgram *program, const Divergence *divergence, LanesEntry entry, GString *text);
