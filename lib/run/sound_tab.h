// A shader's sound tab, for a .wav output and for films.
#pragma once

#include "codec/spool.h"
#include "run/run.h"

// Renders the samples that the job needs on a prepared engine, and writes any .wav output. If a film needs
// them, `for_films` is opened and holds them as a WAV file.
bool sound_tab_render(Run *run, Spool *for_films, Error *error);
