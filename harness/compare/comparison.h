/* Pairs the rows of two sides, and gives each pair a verdict. docs/compare.md has the rules. */
#pragma once

#include "compare/filter.h"
#include "compare/pair.h"
#include "compare/side.h"

#define DEFAULT_THRESHOLD 0.03

/* What the user chose. The pointers may be NULL. */
typedef struct {
    double threshold; /* as a share */
    Filter *filter;
    Accepted *accepted;
    bool common_rows; /* leave out the rows that one side lacks */
} ComparisonRules;

/* What became of the times that hold CPU work. All are shares, and 0 if there is none. */
typedef struct {
    double unseen_slowdown; /* one this large could have passed for drift */
    double node_slowdown;   /* by the yardstick */
    const Row *suspect;     /* of the group that grew most without passing the test */
    double suspect_slowdown;
} CpuSummary;

typedef struct {
    const Side *old;
    const Side *new;
    ComparisonRules rules;
    bool alternated; /* the sides took turns on the GPU, round by round */
    ARRAY(Pair) pairs;
    size_t left_out; /* by the rules */
    size_t tested;   /* times and rates */
    /* The rest leave echoes out. */
    size_t verdicts[VERDICT_COUNT];
    size_t regressions; /* but for the accepted ones */
    size_t accepted;
    size_t outgrown;
    size_t missing; /* from the new side, and not accepted */
    size_t with_a_value;
    size_t only_resources_changed;
    size_t of_unknown_method; /* on one side only */
    size_t blocking[DOUBT_COUNT];
    size_t gpu_timed;
    size_t gpu_timed_decided;
    size_t gpu_timed_blind;      /* undecided, and a slowdown by the threshold could hide there */
    const char *blind_benchmark; /* one with most of its GPU times so, or NULL */
    CpuSummary cpu;
} Comparison;

/* Both fail if no row is in common. The caller frees the pairs. */
bool comparison_make(Comparison *comparison, const Side *old, const Side *new, double threshold,
                     Error *error);
bool comparison_make_by(Comparison *comparison, const Side *old, const Side *new,
                        const ComparisonRules *rules, Error *error);

/* In a file that was sorted, the new rows are scattered, so a loop over pairs fetches ahead. */
static inline void pair_fetch_ahead(const Comparison *comparison, const Pair *pair)
{
    enum { PAIRS_AHEAD = 8, CACHE_LINE = 64 };
    if (comparison->pairs.items + comparison->pairs.count - pair > PAIRS_AHEAD)
        for (size_t offset = 0; offset < sizeof(Row) + CACHE_LINE; offset += CACHE_LINE)
            __builtin_prefetch((const char *)pair_row(pair + PAIRS_AHEAD) + offset);
}
