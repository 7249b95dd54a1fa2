// The statistics of timings. Noise only ever adds time, in rare and large amounts, so all of them go by rank,
// and none by the mean.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The chance that an interval holds the true ratio.
#define CONFIDENCE 0.99
// With fewer turns, not even the least and the greatest ratio bound the true one that surely.
#define MIN_TURNS_FOR_INTERVAL 8

// An empty GArray of double, as the functions below take.
GArray *timings_new(void);

typedef struct {
    double least, median;
    double spread; // from the first quartile to the third, as a share of the median
} Summary;

// Of at least one timing.
Summary summary_of(const GArray *timings);

typedef struct {
    double median;
    double low, high; // 0 and infinity if there were too few turns
} Ratio;

// The challenger's time over the holder's, from timings that were taken in pairs. Of at least one pair.
Ratio ratio_of(const GArray *holder, const GArray *challenger);

// One that holds the true ratio if either of these two does.
Ratio ratio_covering(Ratio a, Ratio b);

typedef enum { VERDICT_TOO_FEW_TURNS, VERDICT_WITHIN_NOISE, VERDICT_FASTER, VERDICT_SLOWER } Verdict;

// On the challenger.
Verdict ratio_verdict(Ratio ratio);

// Whether there is no verdict for a reason that more turns would remove: the interval is wide.
bool ratio_is_vague(Ratio ratio);
