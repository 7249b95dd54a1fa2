// Turns any driver's build log into compiler form, with the user's own paths and lines, and adds the cure
// where it knows one.
#pragma once

#include "source/lexer.h"
#include "source/source.h"

// `prelude_lines` came before the source's text in what was compiled. Returns "" if the log holds only
// noise. If the build failed and no line of the log is understood, the log is passed on as it is.
char *diagnostics_from_log(const char *log, const Source *source, int prelude_lines, bool failed);

// Adds "path:line:column: severity: message" and the source line; with no file in `place`, only the main
// file's path.
void diagnostic_append(GString *text, const Source *source, Place place, int column, const char *severity,
                       const char *message);

// The column of the name in that line; 1 if the line does not show it, since a macro made it.
int diagnostic_column(Token name, Place place);

// For a build that failed after the compiler proper, in the linker or the assembler, whose log names no line.
void diagnostics_of_late_failure(GString *text, const char *log, const Source *source);
