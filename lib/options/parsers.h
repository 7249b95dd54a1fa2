// The parsers that the option table points to. The first six fill the entry's `field`.
#pragma once

#include "options/option.h"

OptionParser option_switch, option_text, option_list, option_choice, option_int, option_real;
OptionParser option_size, option_local, option_define, option_compiler, option_lanes;
OptionParser option_frames, option_frame, option_duration, option_fps, option_seed, option_exposure;
OptionParser option_serve, option_window, option_probe, option_sample, option_shard;
OptionParser option_quality, option_audio, option_save, option_expect, option_tolerance, option_each;
