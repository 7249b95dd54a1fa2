#include "image/label.h"

#include <string.h>

#define GLYPH_ROWS 9
#define GLYPHS_A_LINE 16

static const char characters[] = "0123456789=.,-+_"
                                 "abcdefghijklmnop"
                                 "qrstuvwxyzABCDEF"
                                 "GHIJKLMNOPQRSTUV"
                                 "WXYZ";

// clang-format off
static const char glyph_lines[][GLYPH_ROWS][GLYPHS_A_LINE * LABEL_WIDTH + 1] = {
    {" ###    #   ####  ####  #  #  #####  ###  #####  ###   ###                                      ",
     "#   # ###       #     # #  #  #     #         # #   # #   #                           #         ",
     "#   #   #       #     # #  #  ####  #        #  #   # #   # #####                     #         ",
     "# # #   #    ###   ###  #####     # ####     #   ###   ####                    ###  #####       ",
     "#   #   #   #         #    #      # #   #   #   #   #     # #####                     #         ",
     "#   #   #   #         #    #      # #   #   #   #   #     #        ##    ##           #         ",
     " ###  ##### ##### ####     #  ####   ###    #    ###   ###         ##    ##                     ",
     "                                                                          #               ##### ",
     "                                                                         #                      "},
    {"      #               #         ###       #       #      #  #     ###                           ",
     "      #               #        #          #                 #       #                           ",
     "####  ####   ####  ####  ###  #####  #### ####  ###    ###  #   #   #   ####  ####   ###  ####  ",
     "    # #   # #     #   # #   #  #    #   # #   #   #      #  #  #    #   # # # #   # #   # #   # ",
     " #### #   # #     #   # #####  #    #   # #   #   #      #  ###     #   # # # #   # #   # #   # ",
     "#   # #   # #     #   # #      #    #   # #   #   #      #  #  #    #   # # # #   # #   # #   # ",
     " #### ####   ####  ####  ####  #     #### #   # #####    #  #   #    ## # # # #   #  ###  ####  ",
     "                                        #                #                                #     ",
     "                                     ###              ###                                 #     "},
    {"                   #                                          #   ####   #### ####  ##### ##### ",
     "                   #                                         # #  #   # #     #   # #     #     ",
     " #### # ###  #### ##### #   # #   # #   # #   # #   # ##### #   # #   # #     #   # #     #     ",
     "#   # ##    #      #    #   # #   # # # #  # #  #   #    #  #   # ####  #     #   # ####  ####  ",
     "#   # #      ###   #    #   #  # #  # # #   #   #   #   #   ##### #   # #     #   # #     #     ",
     "#   # #         #  #    #   #  # #  # # #  # #  #   #  #    #   # #   # #     #   # #     #     ",
     " #### #     ####    ###  ####   #    # #  #   #  #### ##### #   # ####   #### ####  ##### #     ",
     "    #                                               #                                           ",
     "    #                                            ###                                            "},
    {" #### #   # #####   ### #   # #     #   # #   #  ###  ####   ###  ####   #### ##### #   # #   # ",
     "#     #   #   #       # #  #  #     ## ## ##  # #   # #   # #   # #   # #       #   #   # #   # ",
     "#     #   #   #       # # #   #     # # # ##  # #   # #   # #   # #   # #       #   #   # #   # ",
     "#  ## #####   #       # ##    #     # # # # # # #   # ####  #   # ####   ###    #   #   #  # #  ",
     "#   # #   #   #       # # #   #     #   # #  ## #   # #     #   # #  #      #   #   #   #  # #  ",
     "#   # #   #   #   #   # #  #  #     #   # #  ## #   # #     #   # #   #     #   #   #   #   #   ",
     " #### #   # #####  ###  #   # ##### #   # #   #  ###  #      ###  #   # ####    #    ###    #   ",
     "                                                               ##                               "},
    {"#   # #   # #   # ##### ",
     "#   # #   # #   #     # ",
     "#   #  # #   # #     #  ",
     "# # #   #     #     #   ",
     "# # #  # #    #    #    ",
     "## ## #   #   #   #     ",
     "#   # #   #   #   ##### "},
};
// clang-format on

static bool is_inked(char character, int column, int row) {
    const char *found = strchr(characters, character);
    if (!found) return false;
    ptrdiff_t index = found - characters;
    return glyph_lines[index / GLYPHS_A_LINE][row][index % GLYPHS_A_LINE * LABEL_WIDTH + column] == '#';
}

void label_draw(const Image *grey, int left, int top, int scale, const char *text) {
    int width = MIN((int)strlen(text) * LABEL_WIDTH * scale, grey->width - left);
    for (int y = 0; y < MIN(GLYPH_ROWS * scale, grey->height - top); y++)
        for (int x = 0; x < width; x++)
            if (is_inked(text[x / scale / LABEL_WIDTH], x / scale % LABEL_WIDTH, y / scale))
                image_row(grey, top + y)[left + x] = UINT8_MAX;
}
