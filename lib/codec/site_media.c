#include "codec/site_media.h"

#include <string.h>

#define NAME_DIGITS 64

typedef struct {
    const char *digits;   // the start of its name, which is a hash
    const char *old_name; // in older exports
    StandIn look;
    bool is_red;
} Medium;

// clang-format off
static const Medium media[] = {
    {"10eb4fe0", "tex00.jpg",    {PATTERN_STONES, 512, 512, 0x30281e, 0xc8b498}, false},    // rock tiles
    {"cd4c518b", "tex01.jpg",    {PATTERN_MOTTLED, 1024, 1024, 0x382414, 0xd0b088}, false}, // organic 1
    {"95b90082", "tex02.jpg",    {PATTERN_MOTTLED, 512, 512, 0x482414, 0xb09078}, false},   // rusty metal
    {"e6e5631c", "tex03.jpg",    {PATTERN_STARS, 512, 512, 0x000004, 0xe8f0ff}, false},
    {"8de3a392", "tex04.jpg",    {PATTERN_STREET, 512, 512, 0x503028, 0xd0b8a0}, false},    // London
    {"1f7dca9c", "tex05.jpg",    {PATTERN_WOOD, 1024, 1024, 0x502810, 0xc88c50}, false},
    {"fb918796", "tex06.jpg",    {PATTERN_MOTTLED, 1024, 1024, 0x202418, 0xc0c0a0}, false}, // lichen
    {"52d2a8f5", "tex07.jpg",    {PATTERN_MOTTLED, 1024, 1024, 0x302820, 0xc8b8a0}, false}, // abstract 1
    {"bd646477", "tex08.jpg",    {PATTERN_MOTTLED, 512, 512, 0x383430, 0xd0c8b8}, false},   // abstract 2
    {"92d7758c", "tex09.jpg",    {PATTERN_MOTTLED, 1024, 1024, 0x301808, 0xd8a870}, false}, // organic 2
    {"0a405623", "tex10.png",    {PATTERN_GREY_NOISE, 64, 64, 0, 0}, true},
    {"3083c722", "tex11.png",    {PATTERN_NOISE, 64, 64, 0, 0}, false},
    {"0c7bf5fe", "tex12.png",    {PATTERN_GREY_NOISE, 256, 256, 0, 0}, true},
    {"cbcbb5a6", "tex14.png",    {PATTERN_SPRITES, 256, 32, 0x202020, 0xff99ff}, false},    // a running cat
    {"85a6d686", "tex15.png",    {PATTERN_BAYER, 8, 8, 0, 0}, true},
    {"f735bee5", "tex16.png",    {PATTERN_NOISE, 256, 256, 0, 0}, false},
    {"3871e838", "tex17.jpg",    {PATTERN_MOTTLED, 1024, 1024, 0x282018, 0xb8a080}, false}, // organic 4
    {"79520a3d", "tex18.jpg",    {PATTERN_MOTTLED, 1024, 1024, 0x302018, 0xc8a890}, false}, // organic 3
    {"ad56fba9", "tex19.png",    {PATTERN_STONES, 512, 512, 0x080808, 0xd0d0d0}, true},     // pebbles
    {"8979352a", "tex20.jpg",    {PATTERN_MOTTLED, 1024, 1024, 0x282828, 0xc8c0b8}, false}, // abstract 3
    {"08b42b43", "tex21.png",    {PATTERN_FONT, 1024, 1024, 0, 0}, false},
    {"cb49c003", NULL,           {PATTERN_BLUE_NOISE, 1024, 1024, 0, 0}, false},

    // A gallery, a basilica and a forest.
    {"585f9546", "cube00_0.jpg", {PATTERN_SURROUNDINGS, 512, 512, 0x201c18, 0x908070}, false},
    {"793a1056", "cube01_0.png", {PATTERN_BLURRED_SURROUNDINGS, 64, 64, 0x201c18, 0x908070}, false},
    {"488bd403", "cube02_0.jpg", {PATTERN_SURROUNDINGS, 256, 256, 0x20140c, 0xb08858}, false},
    {"550a8cce", "cube03_0.png", {PATTERN_BLURRED_SURROUNDINGS, 64, 64, 0x20140c, 0xb08858}, false},
    {"94284d43", "cube04_0.png", {PATTERN_SURROUNDINGS, 128, 128, 0x141c0c, 0x889858}, false},
    {"0681c014", "cube05_0.png", {PATTERN_BLURRED_SURROUNDINGS, 64, 64, 0x141c0c, 0x889858}, false},

    // Volumes, as deep as they are wide.
    {"27012b4e", NULL,           {PATTERN_GREY_NOISE, 32, 32, 0, 0}, true},
    {"aea6b99d", NULL,           {PATTERN_NOISE, 32, 32, 0, 0}, false},

    // Shaders cut out the green behind the people in these two videos. Their sizes are guesses.
    {"e81e818a", "vid01.webm",   {PATTERN_FIGURE, 640, 360, 0x0da825, 0xc03050}, false},
    {"35c87bcb", "vid03.webm",   {PATTERN_FIGURE, 640, 360, 0x0da825, 0x5058a0}, false},
    {NULL,       "webcam.png",   {PATTERN_FIGURE, 640, 480, 0xb0a898, 0x4868a8}, false},
};
// clang-format on

static bool has_digits(const char *name, const Medium *medium) {
    return medium->digits && strcspn(name, ".") == NAME_DIGITS && g_str_has_prefix(name, medium->digits);
}

const StandIn *site_media_look(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; i < G_N_ELEMENTS(media); i++)
        if (has_digits(name, &media[i]) || g_strcmp0(name, media[i].old_name) == 0) return &media[i].look;
    return NULL;
}

// Anyone's file may have one of the old names, so only a hash counts.
bool site_media_is_red(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; i < G_N_ELEMENTS(media); i++)
        if (has_digits(name, &media[i])) return media[i].is_red;
    return false;
}
