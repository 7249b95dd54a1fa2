#include "options/table.h"

#include "base/suggest.h"
#include "options/declare.h"
#include "options/parsers.h"

#include <stddef.h>

#define SWITCH(member) .parse = option_switch, .field = offsetof(Job, member)
#define TEXT(member) .parse = option_text, .field = offsetof(Job, member)
#define LIST(member) .parse = option_list, .field = offsetof(Job, member)
#define CHOICE(member) .parse = option_choice, .field = offsetof(Job, member)
#define INT(member, from, to) .parse = option_int, .field = offsetof(Job, member), .low = (from), .high = (to)
#define REAL(member, from, to)                                                                               \
    .parse = option_real, .field = offsetof(Job, member), .low = (from), .high = (to)

// clang-format off
const Option option_table[] = {
    {.help = "Basics"},
    {"width", 'w', "N", PICTURE, "picture width; 640, or the first input picture's", INT(picture.width, 1, JOB_MAX_SIDE)},
    {"height", 'h', "N", PICTURE, "picture height; 480, or the first input picture's", INT(picture.height, 1, JOB_MAX_SIDE)},
    {"size", 0, "WxH", PICTURE, "both at once; Wx or xH keeps the proportions", .parse = option_size},
    {"platform", 'p', "N", FLAG_ONLY, "use the best device of this platform", INT(device.platform, 0, 1000)},
    {"device", 'd', "X", FLAG_ONLY, "an index, gpu, cpu, part of a name, all, or a list like 0,2", TEXT(device.name)},
    {"list", 0, NULL, FLAG_ONLY, "list platforms and devices", SWITCH(command.list)},
    {"define", 'D', "NAME[=V]", PICTURE, "define a macro", .parse = option_define},
    {"include", 'I', "DIR", FLAG_ONLY, "look for #include files here too", LIST(picture.include_folders)},
    {"cl-options", 0, "S", PICTURE, "options for the OpenCL compiler", .parse = option_compiler},
    {"fast-math", 0, NULL, PICTURE, "trade a sliver of accuracy for speed", SWITCH(picture.fast_math)},
    {"lanes", 0, NULL, PICTURE, "on a CPU, run several pixels at once; the default for GLSL", .parse = option_lanes},
    {"local", 0, "N[xM]", PICTURE, "work-group size", .parse = option_local},
    {"format", 0, "F", FLAG_ONLY, "png, jpg, ppm, pfm, exr, npy, raw, mp4, webm or gif", TEXT(outputs.format)},
    {"depth", 0, "8|16", PICTURE, "bits a channel, for png and ppm; 16 gives an exr half floats", CHOICE(outputs.depth)},
    {"compression", 0, "fast|small", PICTURE, "what a PNG, JPEG or EXR is tuned for; fast", CHOICE(outputs.compression)},
    {"quality", 0, "N", PICTURE, "of JPEG and video, from 1 to 100", .parse = option_quality},
    {"timeout", 0, "SECONDS", PICTURE, "give up on a picture whose kernels run longer", REAL(device.timeout_seconds, 1e-3, 1e6)},
    {"profile", 0, NULL, FLAG_ONLY, "print the time of each phase and pass", SWITCH(device.profile)},
    {"json", 0, NULL, FLAG_ONLY, "print the report as one JSON object", SWITCH(command.json)},
    {"quiet", 'q', NULL, FLAG_ONLY, "print only warnings and errors", SWITCH(command.quiet)},
    {"no-cache", 0, NULL, FLAG_ONLY, "neither read nor write cached binaries", SWITCH(device.no_cache)},
    {"help", 'H', NULL, FLAG_ONLY, "print this help", SWITCH(command.help)},
    {"version", 'v', NULL, FLAG_ONLY, "print the version and how it was built", SWITCH(command.version)},

    {.help = "Arguments and passes"},
    {"kernel", 0, "NAME", PICTURE, "the entry kernel; render, or the only one", TEXT(picture.kernel)},
    {"set", 's', "NAME=VALUE", PICTURE_VALUE, "give an argument a number, count, colour, JSON, file or buffer", .parse = declare_set},
    {"preset", 0, "FILE", PICTURE_VALUE, "take values from a JSON object", .parse = declare_preset},
    {"param", 0, "SPEC", PICTURE_VALUE, "a default: 'NAME=VALUE [range=A:B] [help=TEXT] [orbit[=P]|pan=P]'", .parse = declare_param},
    {"input", 0, "SPEC", PICTURE_VALUE, "a file: 'NAME=FILE [linear] [layout=L] [size=WxHxD type=T]'", .parse = declare_input},
    {"buffer", 0, "SPEC", PICTURE, "device memory: 'NAME [count=N] [size=WxHxD] [scratch] [fill=VALUE|random]'", .parse = declare_buffer},
    {"pass", 0, "SPEC", PICTURE, "'KERNEL [ARG=V] [as=L] [once|each-sample|after] [repeat=N] [over=X] [local=G]'", .parse = declare_pass},
    {"over", 0, "A[,B[,C]]", PICTURE, "the entry kernel's range: counts, or a buffer or input", .parse = declare_over},
    {"out", 0, "SPEC", PICTURE, "the argument that is the picture: 'NAME [type=T] [white=X]'", .parse = declare_out},
    {"layout", 0, LAYOUT_NAMES, PICTURE, "how the output holds a pixel", CHOICE(picture.layout)},
    {"alpha", 0, NULL, PICTURE, "keep the fourth channel", SWITCH(picture.alpha)},
    {"flip", 0, NULL, PICTURE, "the kernel writes the bottom row first", SWITCH(picture.flip)},
    {"range", 0, "1d|2d", PICTURE, "the shape of the launch; as the source asks", CHOICE(picture.range_dimensions)},
    {"save", 0, "SPEC", FLAG_ONLY, "write a buffer after each frame: 'NAME=FILE [mean]'", .parse = option_save},
    {"describe", 0, NULL, FLAG_ONLY, "list kernels, arguments, defaults and ranges", SWITCH(command.describe)},

    {.help = "GLSL and Shadertoy"},
    {"shader", 0, "TAB=FILE|ID", PICTURE, "a further tab (A to D, common, cube or sound); or which shader of an export", .parse = declare_shader},
    {"media", 0, "DIR", FLAG_ONLY, "where an export's media files are; $RUNCL_MEDIA, or beside it", TEXT(picture.media_folder)},
    {"unpack", 0, "DIR", FLAG_ONLY, "write an export as files and pragmas, to edit", TEXT(command.unpack)},
    {"emit-cl", 0, NULL, FLAG_ONLY, "print the OpenCL C that would be built", SWITCH(command.emit_cl)},

    {.help = "Time and light"},
    {"time", 0, "T", PICTURE, "the time of frame 0; 0", REAL(picture.start_time, -1e12, 1e12)},
    {"fps", 0, "N", PICTURE, "frames a second; 30", .parse = option_fps},
    {"frames", 0, "[A:]B", PICTURE, "render frames A (or 0) to B-1", .parse = option_frames},
    {"frame", 0, "N", PICTURE, "render this frame alone", .parse = option_frame},
    {"duration", 0, "SECONDS", PICTURE, "render this much film", .parse = option_duration},
    {"key", 0, "SPEC", PICTURE_VALUE, "animate: 'NAME T=VALUE T=VALUE... [smooth|step] [loop]'", .parse = declare_key},
    {"audio", 0, "FILE", PICTURE_VALUE, "the sound of a video, or no; that of a video input", .parse = option_audio},
    {"seed", 0, "N", PICTURE, "vary the seed argument; 0", .parse = option_seed},
    {"samples", 0, "N", PICTURE, "take the mean of N launches", INT(picture.samples, 1, JOB_MAX_COUNT)},
    {"sample", 0, "N", PICTURE, "render sample number N alone", .parse = option_sample},
    {"noise", 0, "X", PICTURE, "stop sampling at this relative standard error", REAL(picture.noise, 1e-9, 1e3)},
    {"budget", 0, "SECONDS", PICTURE, "stop sampling after this time", REAL(picture.budget_seconds, 1e-3, 1e9)},
    {"denoise", 0, NULL, PICTURE, "filter the mean, guided by any buffers named albedo and normal", SWITCH(picture.denoise)},
    {"clamp", 0, "X", PICTURE, "limit each sample's brightness; 0 for no limit", REAL(picture.clamp, 0, 1e30)},
    {"stddev", 0, "FILE", FLAG_ONLY, "write the samples' standard deviation", TEXT(outputs.stddev)},
    {"checkpoint", 0, "FILE", FLAG_ONLY, "save progress there, and go on from it", TEXT(outputs.checkpoint)},
    {"aa", 0, "N", PICTURE, "render N times larger and average down", INT(picture.aa, 1, 32)},
    {"shutter", 0, "F", PICTURE, "spread the samples over this share of a frame", REAL(picture.shutter, 0, 1e3)},
    {"tonemap", 0, "none|srgb|reinhard|aces", PICTURE, "encode linear light for display; none", CHOICE(outputs.tonemap)},
    {"exposure", 0, "STOPS", PICTURE, "brighten or darken before the tone curve", .parse = option_exposure},

    {.help = "Looking and testing"},
    {"watch", 0, NULL, FLAG_ONLY, "render again whenever a file changes", SWITCH(command.watch)},
    {"show", 0, NULL, FLAG_ONLY, "draw the picture in the terminal", SWITCH(command.show)},
    {"serve", 0, "[=PORT]", FLAG_ONLY, "a live page on 127.0.0.1; implies --watch", .parse = option_serve},
    {"window", 0, NULL, FLAG_ONLY, "a live window; implies --watch", .parse = option_window},
    {"probe", 0, "X,Y|nan|brightest", FLAG_ONLY, "print a pixel's samples and what TRACE() saw; or find such a sample", .parse = option_probe},
    {"check", 0, NULL, FLAG_ONLY, "find overruns, races and unset values with Oclgrind", SWITCH(command.check)},
    {"expect", 0, "REF", FLAG_ONLY, "compare with a picture, or a buffer with NAME=FILE.npy", .parse = option_expect, .field = offsetof(Job, command.expect)},
    {"tolerance", 0, "X", FLAG_ONLY, "the difference allowed: levels of 255, or a buffer's own units", .parse = option_tolerance},
    {"strict", 0, NULL, FLAG_ONLY, "exit with 1 after any warning about the picture", SWITCH(command.strict)},
    {"diff", 0, "FILE", FLAG_ONLY, "draw where the pictures differ", TEXT(outputs.diff)},
    {"sweep", 0, "NAME=A:B:N", FLAG_ONLY, "a labelled contact sheet; twice for a grid", LIST(command.sweeps)},
    {"bench", 0, NULL, FLAG_ONLY, "time each pass; with two sources, compare them", SWITCH(command.bench)},
    {"tune", 0, NULL, FLAG_ONLY, "find each pass's best work-group", SWITCH(command.tune)},
    {"embed", 0, NULL, FLAG_ONLY, "store source and settings in the PNG", SWITCH(outputs.embed)},
    {"replay", 0, "PNG", FLAG_ONLY, "run the source stored there, in place of input.cl", TEXT(command.replay)},

    {.help = "Scale"},
    {"keep-warm", 0, "SECONDS", FLAG_ONLY, "leave the device open for later runs; 0 closes it", REAL(device.keep_warm_seconds, 0, 1e6)},
    {"each", 0, "NAME=PATTERN", FLAG_ONLY, "render each file of a glob or folder; {name} names the outputs", .parse = option_each},
    {"bands", 0, NULL, PICTURE, "hold only a few rows at a time", SWITCH(picture.bands)},
    {"shard", 0, "I/N", FLAG_ONLY, "render share I of N, or 'auto' under Slurm or mpirun", .parse = option_shard},
    {"merge", 0, NULL, FLAG_ONLY, "join the shards' checkpoints: --merge PART... output", SWITCH(command.merge)},
    {0},
};
// clang-format on

const Option *option_find(const char *name, const char *prefix, Error *error) {
    for (const Option *option = option_table; option->help; option++)
        if (option->name && g_str_equal(option->name, name)) return option;
    Suggestion suggestion = {.typed = name};
    for (const Option *option = option_table; option->help; option++)
        if (option->name) suggestion_offer(&suggestion, option->name);
    error_set(error, STATUS_USAGE, "unknown option '%s%s'", prefix, name);
    suggestion_append(&suggestion, prefix, "'runcl --help' lists the options", error);
    return NULL;
}

static bool check_and_parse(Job *job, OptionUse use, Error *error) {
    const Option *option = use.option;
    if (use.origin.file && option->scope == FLAG_ONLY)
        return fail(error, STATUS_USAGE, "a pragma describes the picture only; give --%s on the command line",
                    option->name);
    if (option_needs_value(option) && (!use.value || !*use.value))
        return fail(error, STATUS_USAGE, "a value is missing; write %s %s", option->name, option->value_name);
    return option->parse(job, use, error);
}

bool option_apply(Job *job, OptionUse use, Error *error) {
    if (!check_and_parse(job, use, error)) {
        g_autofree char *origin = option_origin(use);
        return fail_in(error, "%s", origin);
    }
    if (use.option->scope == PICTURE) {
        g_autofree char *value = g_utf8_make_valid(use.value ? use.value : "", -1);
        json_array_append_new(job->picture.history, json_pack("[ss]", use.option->name, value));
    }
    return true;
}
