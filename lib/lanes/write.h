#pragma once

#include "lanes/divergence.h"
#include "lanes/entry.h"

void write_program(const IrProgram *program, const Divergence *divergence, LanesEntry entry, GString *text);
