// Branches and loops that neighbouring pixels leave at different times.
#include "cases.glsl"

// The digits of `trail` tell what ran, in order.
int trail;
bool mark(int digit, bool result) { trail = trail * 10 + digit * ONE; return result; }
void mark(int digit) { mark(digit, true); }

void fall_through(int n) {
    switch (n) {
    case 3: mark(3);
    case -1: mark(1); break;
    default: mark(9);
    case 0: mark(5); if (x == ONE) break;
    case 7: mark(7);
    }
}

void switch_in_loop() {
    for (int i = 0; i < 4; mark(++i)) {
        switch (uint(i + x)) {
        case 1u: continue;
        case 2u: break;
        case 5u: return;
        default: mark(9 * ONE);
        }
    }
}

int first_factor_pair(int n) {
    for (int a = 2; a < n; a++)
        for (int b = ONE;; b++) {
            if (a * b > n) break;
            if (b == 1) continue;
            if (a * b == n) return a * 100 + b;
        }
    return -1;
}

int collatz(int n) {
    int steps = 0;
    while (bool goes_on = n != ONE) n = n % 2 == 0 ? n / 2 : 3 * n + 1, steps++;
    return steps;
}

void do_while(int n) {
    do {
        if (n == 2 * ONE) continue;
        mark(n + 1);
    } while (--n > 0);
}

// Each round reads what the last one left, so the order of the copies matters.
vec2 fibonacci(int n) {
    int a = 0, b = ONE;
    for (int i = 0; i < n; i++) { int old = a; a = b; b += old; }
    return vec2(a, b);
}

vec2 last_result_stays() {
    int last = 0, i = 0;
    while (i <= x) last = collatz(++i + ZERO);
    return vec2(last, i);
}

void cases() {
    int n = x;
    SHOW((fall_through(x - 1), trail)); // [1, 5, 957, 957, 31][x]
    SHOW((switch_in_loop(), trail)); // [912394, 129394, 19293, 9192, 91][x]
    SHOW(first_factor_pair(x + 21)); // [307, 211, -1, 212, 505][x]
    SHOW(collatz(x + 25)); // [23, 10, 111, 18, 18][x]
    SHOW((do_while(x), trail)); // [1, 2, 2, 42, 542][x]
    SHOW(fibonacci(x * 3)); // [(0, 1), (2, 3), (8, 13), (34, 55), (144, 233)][x]
    SHOW(last_result_stays()); // [0, 1, 7, 2, 5][x], x + 1
    SHOW(vec2(mark(1, x > 0) && mark(2, x > 2) || mark(3, x == 1), trail)); // [(0, 13), (1, 123), (0, 123), (1, 12), (1, 12)][x]
    SHOW(vec2(mark(1, x > 0) ^^ mark(2, x > 2), trail)); // x in (1, 2), 12
    SHOW(vec2(x > 1 ? n++ : x > 0 ? n-- : (n += 5), n)); // [(5, 5), (1, 0), (2, 3), (3, 4), (4, 5)][x]
    SHOW(vec2(x > 2 || ++n > 1, n)); // x > 0, x + (x <= 2)
}
