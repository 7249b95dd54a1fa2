#include "run/timing.h"

bool timing_run(Run *run G_GNUC_UNUSED, EngineSetup setup G_GNUC_UNUSED, Error *error) {
    return fail(error, STATUS_USAGE, "passes are timed by --profile; use that");
}
