// The ways in which the IR can be written.
#pragma once

typedef enum {
    FORM_PLAIN,    // one pixel a work-item, and no derivatives
    FORM_SHUFFLES, // likewise, but work-items exchange values; only functions that need to have masks
    FORM_QUADS,    // 2x2 pixels a work-item, as the lanes of vectors; all functions have masks
    FORM_LANES,    // a tile of pixels a work-item, which lanes/ writes
} Form;
