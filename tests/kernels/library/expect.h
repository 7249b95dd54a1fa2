// Checks that run in one work-item. Each writes its line, what it got, what it wanted and its tolerance,
// for assert_expectations in tests/expectations.bash to judge.
#pragma once

typedef struct {
    global float *next;
} Log;

static __attribute__((noinline)) void record(Log *results, int line, float got, float wanted,
                                             float tolerance) {
    vstore4((float4)((float)line, got, wanted, tolerance), 0, results->next);
    results->next += 4;
}

static void record3(Log *results, int line, float3 got, float3 wanted, float tolerance) {
    record(results, line, got.x, wanted.x, tolerance);
    record(results, line, got.y, wanted.y, tolerance);
    record(results, line, got.z, wanted.z, tolerance);
}

#define V2(x, y) (float2)((float)(x), (float)(y))
#define V3(x, y, z) (float3)((float)(x), (float)(y), (float)(z))
#define WITHIN(got, wanted, tolerance) record(results, __LINE__, got, wanted, tolerance)
#define WITHIN3(got, wanted, tolerance) record3(results, __LINE__, got, wanted, tolerance)
#define NEAR(got, wanted) WITHIN(got, wanted, 1e-5f)
#define NEAR2(got, wanted) NEAR3((float3)(got, 0), (float3)(wanted, 0))
#define NEAR3(got, wanted) WITHIN3(got, wanted, 1e-5f)
#define HOLDS(condition) WITHIN((condition) ? 1.0f : 0.0f, 1, 0)
