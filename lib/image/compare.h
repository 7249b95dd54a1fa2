// Compares a render with a reference picture, for --expect. docs/testing.md states the rule.
#pragma once

#include "image/image.h"

#define LEVELS 255.0 // differences are counted in these, whatever the depth

// All of one size.
typedef struct {
    const Image *render;         // linear floats, packed
    const Image *standard_error; // of those, in the same layout; NULL if the render has no noise
    const Image *reference;      // as its file stores it
    Tone tone;                   // applies if the reference holds integers
    double tolerance_levels;
} Comparand;

// What became of each pixel.
typedef enum { MARK_SAME, MARK_EXCUSED, MARK_IN_WRONG_AREA, MARK_WRONG } Mark;

typedef struct {
    int x, y, width, height;
} Area;

typedef struct {
    bool passed;
    double largest_levels; // infinite if only one side has a NaN or an infinity
    uint64_t largest_at;   // y * width + x
    uint64_t differing;    // pixels that differ by more than the tolerance
    double psnr_db;        // infinite for equal pictures

    bool allows_noise; // the members below are set
    uint64_t outliers, outliers_allowed;
    Area wrong_area;                       // the largest whose sum is off; 0 wide if there is none
    double brightness, brightness_allowed; // the render's change from the reference, as shares

    // Packed floats in the reference's own encoding, with the channels that were compared.
    Image render, reference;
    Image marks; // of Mark
} Comparison;

bool compare_images(const Comparand *comparand, Comparison *comparison, Error *error);

// The render in dim grey, with the marks in colour.
bool comparison_draw(const Comparison *comparison, Image *picture, Error *error);

// Accepts a zeroed one.
void comparison_clear(Comparison *comparison);

// Whether the pixel, y * width + x, has an alpha of 0 on both sides, so that its colour does not count.
bool comparison_is_invisible(const Comparison *comparison, size_t pixel);

// The second half of compare_images(): decides anew, and excuses what the noise explains.
bool compare_within_noise(const Comparand *comparand, Comparison *comparison, Error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)
