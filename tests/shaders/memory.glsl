// Structs, arrays, arguments and the values that variables start with. Over 64 numbers count as large.
#include "cases.glsl"

struct Ray { vec2 from; int marks[2]; bool is_live; };
struct Scene { Ray rays[3]; mat2 turn; };
struct Large { int head; Ray rays[14]; };

#define TEN(n) n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8, n + 9
const int counted[70] = int[](TEN(0), TEN(10), TEN(20), TEN(30), TEN(40), TEN(50), TEN(60));
const Ray fixed_rays[2] = Ray[](Ray(vec2(1, 2), int[](3, 4), true), Ray(vec2(5, 6), int[](7, 8), false));
int tally, large_global[70], from_uniform = one * 6;
vec3 palette[2] = vec3[](vec3(1, 2, 3), vec3(4, 5, 6));
Scene global_scene;

Ray ray(int n) { return Ray(vec2(n, -n), int[](n * 2, n * 3), n > ONE); }
Scene scene(int n) { return Scene(Ray[](ray(n), ray(n + 1), ray(n + 2)), mat2(n)); }
int spoil(int list[70]) { list[x] = -ONE; return list[x] + list[69]; }
int spoil(Scene given) { given.rays[x].marks[1] = 100; return given.rays[2].marks[1]; }
int[70] scaled(const in int list[70], int by) { int result[70]; for (int i = x; i < list.length(); i++) result[i] = list[i] * by; return result; }
void bump(inout Large large) { large.rays[x].marks[x & 1] += 5, large.head += ONE; }
void swap(inout int a, inout int b) { int kept = a; a = b, b = kept; }
void swap(inout vec2 a) { a = a.yx; }
void add_to(out int sum, out vec2 pair) { sum += x + ONE, pair.y += 2.; }
void set_one(out int list[70]) { list[x] += ONE; }
void set_if_odd(out int value) { if (x % 2 == ONE) value = 9; }
int change_global(int copy) { tally = 50; return copy; }
int change_large_global(int copy[70]) { large_global[1] = 50; return copy[1]; }
int count_calls() { int calls; return ++calls; }
int falls_off_its_end() { if (x > ONE) return 4; }

vec4 zeroed_each_round() {
    vec4 sums;
    for (int i = 0; i <= x; i++) {
        int number, list[3], large[70];
        Ray fresh;
        number += ONE, list[i]++, large[i]++, fresh.from.y++;
        sums += vec4(number, list[0], large[0], fresh.from.y);
    }
    return sums;
}

void cases() {
    int list[70] = counted, small[3] = int[](10, 20, 30), wild = (x - 2) * 1000000000, a = x, b = 7;
    Scene here = scene(x);
    vec4 w = vec4(1, 2, 3, 4);
    Large large;
    SHOW(vec4(here.rays[1].from, here.rays[x].marks[1], here.rays[0].is_live)); // x + 1, -x - 1, 3 * (x + min(x, 2)), x > 1
    SHOW(vec4(fixed_rays[x].from, fixed_rays[x].marks[x - 1], fixed_rays[x].is_live)); // (1, 2, 3, 1) if x == 0 else (5, 6, 7 + (x > 1), 0)
    SHOW(vec3(here == scene(2), ray(x) != ray(3), small == int[](10, x * 10, 30))); // x == 2, x != 3, x == 2
    SHOW(vec2(spoil(here), here.rays[2].marks[1])); // 100 if x >= 2 else 3 * x + 6, 3 * x + 6
    SHOW(vec3(spoil(list), list[x], spoil(counted) + counted[x])); // 68, x, 68 + x
    SHOW(vec2(scaled(list, 3)[2], scaled(scaled(counted, 2), 5)[60 + x])); // 6 * (x <= 2), 600 + 10 * x
    SHOW((x > 2 ? ray(1) : ray(5)).from); // (1, -1) if x > 2 else (5, -5)
    SHOW((bump(large), bump(large), vec3(large.head, large.rays[3].marks[1], large.rays[x].marks[0]))); // 2, 10 * (x == 3), 10 - x % 2 * 10

    SHOW(vec4(small[wild], counted[wild], list[wild], w[wild])); // (30, 69, 69, 4) if x > 2 else (10, 0, 0, 1)
    SHOW(vec3((w + 1.)[x - 1], w.wzy[x], palette[wild][wild])); // max(x + 1, 2), max(4 - x, 2), 6 if x > 2 else 1
    SHOW((small[x - 1] = 0, vec3(small[0], small[1], small[2]))); // 10 * (x > 1), 20 * (x != 2), 30 * (x < 3)
    SHOW((w[wild] = 0., w)); // x > 2, 2, 3, 4 * (x <= 2)
    SHOW((large.rays[wild].marks[wild] = 8, vec3(large.head, large.rays[0].marks[0], large.rays[13].marks[1]))); // 0, 8 * (x <= 2), 8 * (x > 2)

    SHOW((swap(a, b), swap(w.wx), vec4(a, b, w.xw))); // 7, x, 4, 1
    SHOW((swap(small[a++], b), vec3(a, b, small[1]))); // x + 1, min(10 * x + 10, 30), 7 if x == 1 else 20
    SHOW(vec2((tally = x, change_global(tally)), tally)); // x, 50
    SHOW(vec2((large_global[1] = x, change_large_global(large_global)), large_global[1])); // x, 50

    SHOW((add_to(b, w.zw), vec3(b, w.zw))); // x + 1, 0, 2
    SHOW((set_one(list), vec2(list[3], list[69]))); // x == 3, 0
    SHOW((set_if_odd(b), b)); // x % 2 * 9
    SHOW(vec4(tally++, large_global[x]++, global_scene.rays[x].from.y++, from_uniform++)); // 0, 0, 0, 6
    SHOW(vec2(count_calls() + count_calls(), falls_off_its_end())); // 2, 4 * (x > 1)
    SHOW(zeroed_each_round()); // x + 1, 1, 1, x + 1
    int last; for (int i = 0; i <= x; i++) { struct Own { int length; } own; last = ++own.length; }
    SHOW(last); // 1
}
