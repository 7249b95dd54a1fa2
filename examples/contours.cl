// Fills vector paths in order, antialiased by area, in four launches however many there are.
//     runcl contours.cl -s drawing=map.json --size 3840x2160 map.png
//     runcl contours.cl -s drawing=logo.json -s paper=#00000000 --alpha logo.png
// A drawing is a JSON list of steps, with the absolute commands of SVG. A fill ends each path:
//     [["PAGE", 100, 100],
//      ["M", 10, 90], ["L", 90, 90], ["Q", 90, 10, 50, 10], ["C", 30, 10, 10, 30, 10, 50], ["Z"],
//      {"op": "NONZERO", "color": "#ff8000"},
//      ["M", 0, 0], ["L", 99, 50], ["L", 0, 99], {"op": "EVENODD", "color": "#0000ff80", "inverted": true}]
// The page is centred and scaled to fit; without one, coordinates are pixels. Contours close by themselves.
// Colours blend as stored, as in Cairo and browsers. Curves keep to `flatness` up to a million pixels across.
// Devices agree within 1 level, but for up to 16 at the odd pixel where edges meet.

#pragma runcl size 960x640
#pragma runcl input drawing=data/poster.json
#pragma runcl param paper=#ffffff help="What lies under the drawing"
#pragma runcl param zoom=1 range=0.01:1000 help="Magnification"
#pragma runcl param center=0.5,0.5 range=-1:2 help="The point of the page that is in the middle"
#pragma runcl param flatness=0.04 range=0.01:10 help="How far a line may stray from its curve, in pixels"
#pragma runcl buffer segments count=drawing_count
#pragma runcl buffer tiles size=drawing_count/512,width/32,height/32
#pragma runcl buffer spans size=32,width/32,height/32
#pragma runcl pass outline once over=drawing
#pragma runcl pass bin once over=drawing
#pragma runcl pass paint once over=spans

#define TILE 32    // pixels a side. One work-item paints one row of a tile, a span
#define BLOCK 16   // segments that share one bit of a tile's bitmap, so 512 to a word
#define SUBROWS 16 // scanlines through a pixel in which edges meet
#define MOST_LINES 8192

typedef enum { PAGE, M, L, Q, C, Z, NONZERO, EVENODD } Op;

typedef struct {
    Op op;
    float x1, y1, x2, y2, x3, y3;
    float4 color;
    int inverted;
} Step;

// Each step draws one cubic curve, in pixels. That of a move or a fill closes the contour before it.
typedef struct {
    float2 from, pull, push, to;
    float4 box;          // left, top, right, bottom; a fill's holds its whole path
    int lines;           // how many stand in for the curve; 0 for a step that no fill follows
    float lines_per_row; // the fewest that it takes to climb one pixel
    int fill;            // the step that ends this path
} Segment;

typedef struct {
    float4 pixel[TILE]; // colour times opacity, and opacity
} Span;

static float4 enclose(float4 box, float2 point) {
    return (float4)(fmin(box.xy, point), fmax(box.zw, point));
}

static Segment curve(float2 from, float2 pull, float2 push, float2 to, float flatness) {
    float bend = fmax(length(from - 2 * pull + push), length(pull - 2 * push + to));
    int lines = clamp(ceil(sqrt(0.75f * bend / flatness)), 1.0f, (float)MOST_LINES); // Wang's bound
    float climb = 3 * fmax(fabs(pull.y - from.y), fmax(fabs(push.y - pull.y), fabs(to.y - push.y)));
    float4 box = enclose(enclose(enclose(from.xyxy, pull), push), to);
    Segment segment = {from, pull, push, to, box, lines, lines / (climb + 1), 0};
    return segment;
}

// The work-item of each fill turns the steps of its path into segments.
kernel void outline(global const Step *drawing, int drawing_count, global Segment *segments, int width,
                    int height, float zoom, float2 center, float flatness) {
    int fill = get_global_id(0), first = fill;
    if (fill >= drawing_count || drawing[fill].op < NONZERO) return;
    while (first > 0 && drawing[first - 1].op < NONZERO) first--;

    float2 size = (float2)((float)width, (float)height), page = (float2)(drawing->x1, drawing->y1);
    if (drawing->op != PAGE || page.x <= 0 || page.y <= 0) page = size;
    float scale = zoom * fmin(size.x / page.x, size.y / page.y);
    float2 shift = size / 2 - scale * center * page, pen = shift, start = shift;
    float4 box = (float4)(MAXFLOAT, MAXFLOAT, -MAXFLOAT, -MAXFLOAT);
    for (int i = first; i <= fill; i++) {
        Step next = drawing[i];
        float2 a = scale * (float2)(next.x1, next.y1) + shift, b = scale * (float2)(next.x2, next.y2) + shift;
        float2 c = scale * (float2)(next.x3, next.y3) + shift;
        if (i == first || drawing[i - 1].op == PAGE) pen = start = a;
        float2 end = next.op == L ? a : start;
        Segment segment = next.op == C ? curve(pen, a, b, c, flatness)
                          : next.op == Q
                              ? curve(pen, (pen + 2 * a) / 3, (2 * a + b) / 3, b, flatness)
                              : curve(pen, (2 * pen + end) / 3, (pen + 2 * end) / 3, end, MAXFLOAT);
        if (next.op != PAGE) box = enclose(enclose(box, segment.box.xy), segment.box.zw);
        if (i == fill) segment.box = next.inverted ? (float4)(0, 0, size) : box;
        segment.fill = fill;
        segments[i] = segment;
        pen = segment.to;
        if (next.op == M) pen = start = a;
    }
}

// A segment winds round all that lies to its right, as far as its path goes. It marks those tiles. Bits keep
// the drawing's order without a sort, and cannot overflow as lists would.
kernel void bin(global const Segment *segments, int segments_count, global uint *tiles, int tiles_width,
                int tiles_height, int tiles_depth) {
    int i = get_global_id(0), block = i / BLOCK;
    if (i >= segments_count || !segments[i].lines) return;
    int4 box = convert_int4_sat_rtn(
        (float4)(segments[i].box.xy, segments[segments[i].fill].box.z, segments[i].box.w) / TILE);
    for (int y = max(box.y, 0); y <= min(box.w, tiles_depth - 1); y++)
        for (int x = max(box.x, 0); x <= min(box.z, tiles_height - 1); x++)
            atomic_or(&tiles[((size_t)y * tiles_height + x) * tiles_width + block / 32], 1u << block % 32);
}

// What one span sees of the drawing.
typedef struct {
    global const Segment *segments;
    global const uint *bits;
    float2 corner;
} View;

// The first segment from `i` on that bears on the span, or `end`.
static int next_segment(const View *view, int i, int end) {
    while (i < end) {
        uint block = i / BLOCK, ahead = view->bits[block / 32] >> block % 32;
        if (!(ahead & 1)) {
            i = BLOCK * (ahead ? block + 31 - clz(ahead & -ahead) : (block | 31) + 1);
            continue;
        }
        global const Segment *segment = &view->segments[i];
        float4 box = segment->box - view->corner.xyxy;
        if (box.y < 1 && box.w > 0 && box.x < TILE && segment->lines &&
            view->segments[segment->fill].box.z > view->corner.x)
            return i;
        i++;
    }
    return end;
}

// Left of `x`, only the ends of a curve matter.
static int lines_seen(const View *view, int i, float x) {
    return view->segments[i].box.z <= view->corner.x + x ? 1 : view->segments[i].lines;
}

// Goes on from `here`, the end of line `*k` of `lines`, to the end of the next. Lines that cannot reach the
// span's row are taken in one stride.
static float2 advance(const View *view, int i, float2 here, int *k, int lines) {
    global const Segment *s = &view->segments[i];
    float steps = fmax(-here.y, here.y - 1) * s->lines_per_row;
    *k += steps >= 2 ? (int)min(steps, (float)(lines - *k)) : 1;
    float t = (float)*k / lines, u = 1 - t;
    float2 point = u * u * (u * s->from + 3 * t * s->pull) + t * t * (3 * u * s->push + t * s->to);
    return (*k == lines ? s->to : point) - view->corner;
}

static bool misses_row(float2 a, float2 b) {
    return (a.y <= 0 && b.y <= 0) || (a.y >= 1 && b.y >= 1) || (a.x == b.x && a.y == b.y);
}

static float x_at(float2 a, float2 b, float y) {
    return a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
}

// The path so far. The running sum of `change` is each pixel's mean winding number. `traffic` counts 2 for
// a line that enters a pixel and 1 for one that starts there.
typedef struct {
    float change[TILE + 1];
    uchar traffic[TILE];
} Cells;

static void add_line(Cells *cells, float2 a, float2 b) {
    float y0 = clamp(a.y, 0.0f, 1.0f), y1 = clamp(b.y, 0.0f, 1.0f), rise = y1 - y0;
    float x0 = y0 == a.y ? a.x : x_at(a, b, y0), x1 = y1 == b.y ? b.x : x_at(a, b, y1);
    float left = fmin(x0, x1), right = fmax(x0, x1), done = 0;
    if (left < 0) cells->change[0] += done = right <= 0 ? rise : rise * left / (left - right);
    for (int x = clamp(left, 0.0f, (float)TILE); x < TILE && x <= right; x++) {
        float upto = right <= x + 1 ? rise : rise * (x + 1 - left) / (right - left);
        float middle = (fmax(left, (float)x) + fmin(right, x + 1.0f)) / 2 - x;
        cells->change[x] += (upto - done) * (1 - middle);
        cells->change[x + 1] += (upto - done) * middle;
        done = upto;
        bool starts_here = a.x > x && a.x < x + 1 && a.y > 0 && a.y < 1;
        cells->traffic[x] = min(cells->traffic[x] + (starts_here ? 1 : 2), 4);
    }
}

// Exact for a whole winding number, and for the mean of two that are neighbours.
static float inside(float winding, Op rule) {
    return rule == EVENODD ? fabs(winding - 2 * rint(winding / 2)) : fmin(fabs(winding), 1.0f);
}

// The first scanline at or below `y`.
static int subrow_at(float y) {
    return ceil(clamp(y, 0.0f, 1.0f) * SUBROWS - 0.5f);
}

// Where edges cross or overlap, the mean winding number says too little. Scanlines then walk through the
// pixel from one crossing to the next, and measure what the rule leaves inside.
static float scan_pixel(const View *view, int first, int fill, int x, Op rule) {
    float at[SUBROWS], next[SUBROWS], covered = 0;
    int winding[SUBROWS];
    for (int row = 0; row < SUBROWS; row++) at[row] = x;
    for (bool finished = false; !finished;) {
        for (int row = 0; row < SUBROWS; row++) winding[row] = 0, next[row] = x + 1;
        for (int i = first; i <= fill; i = next_segment(view, i + 1, fill + 1)) {
            float2 a = view->segments[i].from - view->corner, b;
            for (int k = 0, lines = lines_seen(view, i, x); k < lines; a = b) {
                b = advance(view, i, a, &k, lines);
                if (misses_row(a, b)) continue;
                for (int row = subrow_at(fmin(a.y, b.y)); row < subrow_at(fmax(a.y, b.y)); row++) {
                    float crossing = x_at(a, b, (row + 0.5f) / SUBROWS);
                    if (crossing > at[row] + 0.002f) // closer ones count as one, which bounds the walk
                        next[row] = fmin(next[row], crossing);
                    else
                        winding[row] += b.y > a.y ? 1 : -1;
                }
            }
        }
        finished = true;
        for (int row = 0; row < SUBROWS; row++) {
            covered += inside(winding[row], rule) * (next[row] - at[row]);
            at[row] = next[row];
            finished &= at[row] == x + 1;
        }
    }
    return covered / SUBROWS;
}

// Lays the path on the span, and empties the cells for the next.
static void fill_path(const View *view, int first, int fill, Step style, Cells *cells, Span *span) {
    float4 ink = (float4)(style.color.xyz, 1);
    float winding = 0;
    for (int x = 0; x < TILE; x++) {
        winding += cells->change[x];
        float coverage =
            cells->traffic[x] > 3 ? scan_pixel(view, first, fill, x, style.op) : inside(winding, style.op);
        span->pixel[x] +=
            (ink - span->pixel[x]) * (style.color.w * (style.inverted ? 1 - coverage : coverage));
        cells->change[x] = cells->traffic[x] = 0;
    }
}

kernel void paint(global const Step *drawing, int drawing_count, global const Segment *segments,
                  global const uint *tiles, int tiles_width, int tiles_height, global Span *spans,
                  int spans_count, float4 paper) {
    int id = get_global_id(0), tile = id / TILE;
    if (id >= spans_count) return;
    float2 corner =
        convert_float2((int2)(tile % tiles_height * TILE, tile / tiles_height * TILE + id % TILE));
    View view = {segments, tiles + (size_t)tile * tiles_width, corner};
    Cells cells = {{0}, {0}};
    Span span;
    for (int x = 0; x < TILE; x++) span.pixel[x] = (float4)(paper.xyz, 1) * paper.w;

    int first = -1;
    for (int i = 0; (i = next_segment(&view, i, drawing_count)) < drawing_count; i++) {
        if (first < 0) first = i;
        float2 a = segments[i].from - corner, b;
        for (int k = 0, lines = lines_seen(&view, i, 0); k < lines; a = b) {
            b = advance(&view, i, a, &k, lines);
            if (!misses_row(a, b)) add_line(&cells, a, b);
        }
        if (i != segments[i].fill) continue;
        fill_path(&view, first, i, drawing[i], &cells, &span);
        first = -1;
    }
    spans[id] = span;
}

kernel void render(global const Span *spans, int spans_height, int width, global float4 *out) {
    size_t x = get_global_id(0), y = get_global_id(1);
    float4 color = spans[(y / TILE * spans_height + x / TILE) * TILE + y % TILE].pixel[x % TILE];
    out[y * width + x] = color.w > 1e-4f ? (float4)(color.xyz / color.w, color.w) : (float4)(0);
}
