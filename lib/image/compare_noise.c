// compare_within_noise(): tests single pixels, and sums over ever larger squares. It works in linear light,
// because a tone curve darkens a noisy picture, and takes the reference to be at most as noisy as the render.
#include "image/compare.h"
#include "image/convert.h"

#include <math.h>

#define REACH 2            // a pixel's own noise is a rough guess, so those this near count too
#define PIXEL_SIGMAS 6.0   // of one picture
#define OUTLIER_SHARE 0.01 // of the noisy pixels: fireflies that only the reference caught
#define CLIPPED_SIGMAS 3.0
#define FIRST_SIDE 8
#define FALSE_ALARMS 3e-4 // at most, for each size of square
#define LANES 5           // the channels, and last the sum of the colours
#define ALL_COLOURS (LANES - 1)

// Over a square, of weighted differences. Clipping has taken light from a reference as noisy as the render,
// and none from a smooth one, so `excess` clips the render too and `lack` does not: neither accuses wrongly.
typedef struct {
    double excess, excess_squares, lack, lack_squares, variance;
} Sums;

typedef struct {
    Sums lanes[LANES];
    bool differs;
} Square;

typedef struct {
    const Comparand *comparand;
    Comparison *comparison;
    int width, height, channels, colours;
    Image light, noise; // the render and its standard error, with the compared channels
    bool is_clipped, has_negatives;
    double gain, slack, typical_noise;
    int columns, rows;
    Square *squares;
    double change, slack_sum, level; // weighted sums over all colours
} Judge;

// The inverse of tone_map() in kernels/host/tone.h, for 0..1.
static double light_of(double shown, ToneCurve curve) {
    if (curve == TONE_NONE) return shown;
    double y = shown <= 0.04045 ? shown / 12.92 : pow((shown + 0.055) / 1.055, 2.4);
    if (curve == TONE_REINHARD) return y / (1 - y);
    if (curve != TONE_ACES) return y;
    double a = 2.51 - 2.43 * y;
    double b = 0.03 - 0.59 * y;
    return (sqrt(b * b + 4 * a * 0.14 * y) - b) / (2 * a);
}

static float *pixel_at(const Image *floats, int x, int y) {
    return (float *)image_row(floats, y) + (size_t)x * (size_t)floats->channels;
}

static bool gather(Judge *judge, Error *error) {
    if (!image_new(&judge->light, judge->width, judge->height, SCALAR_F32, judge->channels, error) ||
        !image_new(&judge->noise, judge->width, judge->height, SCALAR_F32, judge->channels, error))
        return false;
    image_convert(judge->comparand->render, &judge->light, NULL, 0, NULL);
    image_convert(judge->comparand->standard_error, &judge->noise, NULL, 0, NULL);
    bool has_alpha = judge->comparand->render->channels == 4;
    double pixels = (double)judge->width * judge->height;
    for (int y = 0; y < judge->height; y++) {
        for (int x = 0; x < judge->width; x++) {
            float *light = pixel_at(&judge->light, x, y);
            float *noise = pixel_at(&judge->noise, x, y);
            if (judge->channels > judge->colours && !has_alpha) noise[judge->colours] = 0;
            for (int c = 0; c < judge->channels; c++) {
                float gain = c < judge->colours ? (float)judge->gain : 1;
                light[c] *= gain;
                noise[c] = fminf(noise[c] * gain, G_MAXFLOAT);
                judge->has_negatives |= light[c] < 0;
                judge->typical_noise += noise[c] / pixels / judge->channels;
            }
        }
    }
    return true;
}

typedef struct {
    double largest[LANES];
    double variance, light; // means, without the pixel itself
} Nearby;

static Nearby noise_near(const Judge *judge, int x, int y) {
    Nearby nearby = {0};
    int count = 0;
    for (int v = MAX(y - REACH, 0); v <= MIN(y + REACH, judge->height - 1); v++) {
        for (int u = MAX(x - REACH, 0); u <= MIN(x + REACH, judge->width - 1); u++) {
            const float *noise = pixel_at(&judge->noise, u, v);
            const float *light = pixel_at(&judge->light, u, v);
            bool is_other = u != x || v != y;
            for (int c = 0; c < judge->channels; c++) {
                nearby.largest[c] = MAX(nearby.largest[c], noise[c]);
                if (!is_other || !isfinite(light[c])) continue;
                nearby.variance += (double)noise[c] * noise[c];
                nearby.light += fabsf(light[c]);
            }
            count += is_other * judge->channels;
        }
    }
    nearby.variance /= MAX(count, 1);
    nearby.light /= MAX(count, 1);
    return nearby;
}

// One channel of one pixel against the span of light that the reference's value stands for.
typedef struct {
    double excess, lack, noise;
    double low, high;
} BuiltinUse;

static BuiltinUse term_of(const Judge *judge, double light, double noise, double stored, ToneCurve curve) {
    if (!judge->is_clipped)
        return (BuiltinUse){light - (stored + judge->slack), stored - judge->slack - light, noise,
                            stored - judge->slack, stored + judge->slack};
    const double top = 1 - 0.5 / LEVELS;
    double white = light_of(top, curve);
    double low = light_of(CLAMP(stored - judge->slack, 0, top), curve);
    double high = light_of(CLAMP(stored + judge->slack, 0, top), curve);
    BuiltinUse term = {fmin(light, white) - high, low - fmax(light, 0),
                       (fmin(light + noise, white) - fmin(light - noise, white)) / 2, low, high};
    if (high >= white) term.lack = fmax(term.lack - CLIPPED_SIGMAS * noise, 0);
    if (low <= 0 && judge->has_negatives) term.excess = fmax(term.excess - CLIPPED_SIGMAS * noise, 0);
    return term;
}

static void add_sums(Sums *total, Sums more) {
    *total = (Sums){total->excess + more.excess, total->excess_squares + more.excess_squares,
                    total->lack + more.lack, total->lack_squares + more.lack_squares,
                    total->variance + more.variance};
}

static void add_term(Sums *total, BuiltinUse term, double weight) {
    double excess = term.excess * weight;
    double lack = term.lack * weight;
    double noise = term.noise * weight;
    add_sums(total, (Sums){excess, excess * excess, lack, lack * lack, 2 * noise * noise});
}

// Light over variance shows a change of brightness best. It comes from the neighbours, so that a pixel's own
// luck has no part in it; the floors keep a few quiet pixels, such as a lamp's, from outweighing the rest.
static double weight_of(const Judge *judge, const Nearby *nearby) {
    double floor = judge->typical_noise / 2;
    double relative_floor = nearby->light / 6;
    return (nearby->light + floor) / (nearby->variance + floor * floor + relative_floor * relative_floor);
}

// Returns whether there is noise near.
static bool judge_pixel(Judge *judge, int x, int y) {
    if (comparison_is_invisible(judge->comparison, (size_t)y * (size_t)judge->width + (size_t)x))
        return false;
    Nearby nearby = noise_near(judge, x, y);
    double weight = weight_of(judge, &nearby);
    Square *square = &judge->squares[(size_t)(y / FIRST_SIDE) * (size_t)judge->columns + x / FIRST_SIDE];
    BuiltinUse all = {0};
    bool is_outlier = false;
    for (int c = 0; c < judge->channels; c++) {
        double stored = pixel_at(&judge->comparison->reference, x, y)[c];
        double light = pixel_at(&judge->light, x, y)[c];
        is_outlier |= !isfinite(stored) || !isfinite(light);
        if (!isfinite(stored) || !isfinite(light)) continue;
        BuiltinUse term = term_of(judge, light, pixel_at(&judge->noise, x, y)[c], stored,
                                  c < judge->colours ? judge->comparand->tone.curve : TONE_NONE);
        is_outlier |= fmax(term.excess, term.lack) > PIXEL_SIGMAS * nearby.largest[c];
        add_term(&square->lanes[c], term, weight);
        if (c < judge->colours)
            all = (BuiltinUse){all.excess + term.excess, all.lack + term.lack, all.noise + term.noise,
                               all.low + term.low, all.high + term.high};
    }
    add_term(&square->lanes[ALL_COLOURS], all, weight);
    judge->change += weight * (all.excess + (all.high - all.low) / 2);
    judge->slack_sum += weight * (all.high - all.low) / 2;
    judge->level += weight * fabs(all.high + all.low) / 2;
    uint8_t *mark = image_row(&judge->comparison->marks, y) + x;
    square->differs |= *mark == MARK_WRONG;
    if (*mark == MARK_WRONG && !is_outlier) *mark = MARK_EXCUSED;
    judge->comparison->outliers += *mark == MARK_WRONG;
    return nearby.variance > 0 || nearby.largest[0] > 0;
}

static void condemn(const Judge *judge, Area area) {
    Comparison *comparison = judge->comparison;
    if ((int64_t)area.width * area.height >
        (int64_t)comparison->wrong_area.width * comparison->wrong_area.height)
        comparison->wrong_area = area;
}

// Fireflies come alone.
static void find_patch(const Judge *judge) {
    const int side = 3;
    for (int y = 0; y + side <= judge->height; y++) {
        for (int x = 0; x + side <= judge->width; x++) {
            int i = 0;
            while (i < side * side &&
                   image_row(&judge->comparison->marks, y + i / side)[x + i % side] == MARK_WRONG)
                i++;
            if (i == side * side) condemn(judge, (Area){x, y, side, side});
        }
    }
}

// Hoeffding: a sum of symmetric terms passes t times the root of their squares with a chance below
// exp(-t * t / 2), however heavy their tails.
static double sigmas_allowed(const Judge *judge, int lane) {
    double tests = (double)judge->columns * judge->rows * (lane == ALL_COLOURS ? 1 : judge->channels);
    return sqrt(2 * log(tests / FALSE_ALARMS));
}

static bool is_off(const Judge *judge, const Square *square) {
    bool off = false;
    for (int lane = 0; lane < LANES; lane++) {
        const Sums *sums = &square->lanes[lane];
        double sigmas = sigmas_allowed(judge, lane);
        off |= sums->excess > sigmas * sqrt(fmax(sums->excess_squares, sums->variance)) ||
               sums->lack > sigmas * sqrt(fmax(sums->lack_squares, sums->variance));
    }
    return off && square->differs;
}

// Only the smallest squares that fail are marked, for they tell best where the fault is.
static void judge_squares(const Judge *judge, int side, bool *has_marked) {
    const bool marks = !*has_marked;
    for (int i = 0; i < judge->columns * judge->rows; i++) {
        if (!is_off(judge, &judge->squares[i])) continue;
        Area area = {i % judge->columns * side, i / judge->columns * side, side, side};
        area.width = MIN(side, judge->width - area.x);
        area.height = MIN(side, judge->height - area.y);
        condemn(judge, area);
        *has_marked = true;
        for (int y = area.y; marks && y < area.y + area.height; y++) {
            uint8_t *row = image_row(&judge->comparison->marks, y);
            for (int x = area.x; x < area.x + area.width; x++) row[x] = MAX(row[x], MARK_IN_WRONG_AREA);
        }
    }
}

// Four into one, in place.
static void join_squares(Judge *judge) {
    int columns = (judge->columns + 1) / 2;
    for (int i = 0; i < judge->columns * judge->rows; i++) {
        Square part = judge->squares[i];
        judge->squares[i] = (Square){0};
        Square *whole = &judge->squares[i / judge->columns / 2 * columns + i % judge->columns / 2];
        whole->differs |= part.differs;
        for (int lane = 0; lane < LANES; lane++) add_sums(&whole->lanes[lane], part.lanes[lane]);
    }
    judge->columns = columns;
    judge->rows = (judge->rows + 1) / 2;
}

static void judge_all(Judge *judge) {
    Comparison *comparison = judge->comparison;
    double noisy = 0;
    for (int y = 0; y < judge->height; y++)
        for (int x = 0; x < judge->width; x++) noisy += judge_pixel(judge, x, y);
    double expected = noisy * OUTLIER_SHARE;
    comparison->outliers_allowed = (uint64_t)(expected + 3 * sqrt(expected));
    find_patch(judge);
    bool has_marked = false;
    for (int side = FIRST_SIDE;; side *= 2) {
        judge_squares(judge, side, &has_marked);
        if (judge->columns * judge->rows == 1) break;
        join_squares(judge);
    }
    const Sums *whole = &judge->squares->lanes[ALL_COLOURS];
    double spread = sqrt(fmax(whole->excess_squares, whole->variance));
    double level = fmax(judge->level, G_MINFLOAT);
    comparison->brightness = judge->change / level;
    comparison->brightness_allowed = (sigmas_allowed(judge, ALL_COLOURS) * spread + judge->slack_sum) / level;
    comparison->allows_noise = true;
    comparison->passed =
        comparison->outliers <= comparison->outliers_allowed && !comparison->wrong_area.width;
}

bool compare_within_noise(const Comparand *comparand, Comparison *comparison, Error *error) {
    const Image *shape = &comparison->render;
    Scalar stored = comparand->reference->type;
    bool is_clipped = stored != SCALAR_F32;
    // The render is not rounded here, which makes up for half a level of the tolerance.
    double rounding = is_clipped ? 0.5 / (double)scalars[stored].highest : 0;
    Judge judge = {comparand,
                   comparison,
                   shape->width,
                   shape->height,
                   shape->channels,
                   image_colors(shape),
                   .is_clipped = is_clipped,
                   .gain = is_clipped ? exp2(comparand->tone.exposure_stops) : 1,
                   .slack = fmax((comparand->tolerance_levels - 0.5) / LEVELS, rounding),
                   .columns = (shape->width - 1) / FIRST_SIDE + 1,
                   .rows = (shape->height - 1) / FIRST_SIDE + 1};
    judge.squares = g_new0(Square, (size_t)judge.columns * (size_t)judge.rows);
    bool ok = gather(&judge, error);
    if (ok && judge.typical_noise > 0) judge_all(&judge);
    g_free(judge.squares);
    image_clear(&judge.light);
    image_clear(&judge.noise);
    return ok;
}
