#include "image/stand_in_font.h"

#include <math.h>

#define CELLS 16

// In cells. Shaders set the letters half a cell apart.
#define COLUMN 0.08F
#define ROW 0.082F
#define LEFT (0.5F - 2 * COLUMN)
#define TOP 0.23F
#define PEN_RADIUS 0.042F

// From '!' on. A glyph is strokes, and a stroke is points: a column from 0 to 4, then a row. Capitals reach
// from row 0 to row 6, and small letters start at row 2.
// clang-format off
static const char *const glyphs[] = {
    "2024 2626", "1011 3031", "1115 3135 0242 0444", "411102133344350525 2026", "0640 0111 3545",
    "4612112031040516264443", "2021", "30121436", "10323416", "2125 0244 0442", "2125 0343", "252617",
    "1333", "2626", "0640",
    "103041453616050110 1432", "112026 1646", "01103041420646", "01103041423323 334445361605", "36300444",
    "400002324345361605", "30100105163645433202", "004016", "13020110304142331304051636454433",
    "16364541301001031444", "2222 2626", "2222 252617", "410345", "0242 0444", "014305",
    "01103041422324 2626",
    "44222444413010010516 1636", "062046 1434", "06003041423303 3344453606", "4130100105163645",
    "06003041453606", "40000646 0333", "400006 0333", "41301001051636454323", "0006 4046 0343",
    "1030 2026 1636", "204045361605", "0006 4003 1346", "000646", "0600234046", "06004640",
    "103041453616050110", "06003041423303", "103041453616050110 2547", "06003041423303 2346",
    "413010010213334445361605", "0040 2026", "000516364540", "002640", "0016233640", "0046 0640",
    "002340 2326", "00400646", "30101636", "0046", "10303616", "122032", "0747",
    "1021", "12324346 441405163645", "0006 023243453606", "421203051646", "4046 421203051646",
    "04444332120305163646", "40302126 0242", "4247381808 421203051646", "0006 02324346", "122226 0646 2020",
    "1232372808 3030", "0006 3204 1446", "102025364646", "06022226 22324346", "0602324346",
    "123243453616050312", "0802324345360606", "4842120305164646", "1216 13223242", "4212031434453606",
    "1015263646 0242", "0205163645 4246", "022642", "0216243642", "0246 0642", "0226 421808", "02420646",
    "30212213242536", "2027", "10212233242516", "03123443",
};
// clang-format on

typedef struct {
    float x, y;
} Point;

static Point point_at(const char *digits) {
    return (Point){LEFT + COLUMN * (float)(digits[0] - '0'), TOP + ROW * (float)(digits[1] - '0')};
}

static float dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

// Shortens each of a row's ways from the glyph, where this line is nearer.
static void approach_line(Point start, Point end, float y, int side, Point *ways) {
    const Point along = {end.x - start.x, end.y - start.y};
    const float scale = 1 / (dot(along, along) + 1e-9F);
    const float pixel = 1 / (float)side;
    for (int x = 0; x < side; x++) {
        Point way = {((float)x + 0.5F) * pixel - start.x, y - start.y};
        const float part = CLAMP(dot(way, along) * scale, 0, 1);
        way = (Point){way.x - part * along.x, way.y - part * along.y};
        if (dot(way, way) < dot(ways[x], ways[x])) ways[x] = way;
    }
}

static uint8_t to_byte(float value) {
    return (uint8_t)(CLAMP(value, 0, 1) * UINT8_MAX + 0.5F);
}

static void draw_row(const char *glyph, float y, int side, Point *ways, uint8_t *pixels) {
    for (int x = 0; x < side; x++) ways[x] = (Point){1, 1};
    for (const char *at = glyph; *at; at += at[2] == ' ' ? 3 : 2)
        if (g_ascii_isdigit(at[2])) approach_line(point_at(at), point_at(at + 2), y, side, ways);
    for (int x = 0; x < side; x++, pixels += 4) {
        const float length = sqrtf(dot(ways[x], ways[x])) + 1e-9F;
        const float slope = *glyph ? 0.5F / length : 0;
        pixels[0] = to_byte(0.5F - (length - PEN_RADIUS) * (float)side);
        pixels[1] = to_byte(0.5F + slope * ways[x].x);
        pixels[2] = to_byte(0.5F + slope * ways[x].y);
        pixels[3] = to_byte(0.5F + length - PEN_RADIUS);
    }
}

void font_draw_atlas(const Image *picture) {
    const int side = picture->width / CELLS;
    g_autofree Point *ways = g_new(Point, side);
    for (int code = 0; code < CELLS * CELLS; code++) {
        const bool is_known = code >= '!' && code - '!' < (int)G_N_ELEMENTS(glyphs);
        for (int y = 0; y < side; y++)
            draw_row(is_known ? glyphs[code - '!'] : "", ((float)y + 0.5F) / (float)side, side, ways,
                     image_row(picture, code / CELLS * side + y) + (ptrdiff_t)(code % CELLS) * side * 4);
    }
}
