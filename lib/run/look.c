#include "run/look.h"

#include "run/sinks.h"

bool look_again(Run *run, Error *error) {
    run->plan = engine_make_plan(run->engine, error);
    Sinks sinks = {0};
    bool ok = run->plan && sinks_open(&sinks, run, error);
    for (guint i = 0; ok && i < sinks.all->len; i++) {
        Sink *sink = sinks.all->pdata[i];
        ok = sink->methods->take(sink, &run->session->last_band, error);
    }
    sinks_clear(&sinks);
    return ok;
}
