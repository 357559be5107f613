/* Swapping: a replica on every level. A step moves one, or tries to swap two neighbours. */
#include "metastab/core/kernel.h"

#include "schemes.h"

static Schedule schedule(const Spec *spec)
{
    const int levels = spec->ladder.levels;
    const bool random = spec->ladder.step_order == SWAPS_RANDOM;
    return (Schedule){
        .levels = levels,
        .replicas = levels,
        .phases = random ? 1 : even_odd_phases(levels),
        .no_gap = random ? NULL : "even-odd swaps are not reversible, and have no gap",
        .move_share = random ? 0.5 : 2.0 * levels / even_odd_phases(levels),
        .trip_steps = levels * (random ? random_trip_tries(levels) : even_odd_phases(levels)),
        .draw_needs = NEEDS_LOG | (random ? NEEDS_PLACES : 0)};
}

static const char *const orders[] = {"random", "even-odd"};

// clang-format off
static const Setting settings[] = {
    {SETTING("swaps", "swaps", CHAIN, CHOICE, RECOUNT), .suffix = " swaps",
        .before = SETTING_LADDER, .choice = IN_SPEC(ladder.step_order), CHOICES(orders),
        .fallback = "random", .help = "the order of moves and swaps under swapping"},
    {0},
};
// clang-format on

static const OtherNames other_names[] = {
    {"swapping", .names = {"parallel-tempering", "replica-exchange", "pt", "mc3"}},
    {"even-odd", .names = {"deo", "non-reversible"}},
    {0},
};

const SchemeType swapping_scheme = {
    .name = "swapping",
    .settings = settings,
    .other_names = other_names,
    .laddered = true,
    .replicated = true,
    .schedule = schedule,
    .prepare = pilot_run,
    .link = swapping_link,
    .exchange_flow = swapping_flow,
    .can_sum_exchanges = swapping_can_sum,
    .no_exchanges = "too many pairs of states for the two coldest replicas",
    .no_cells = "swapping on the real line has too many dimensions",
};
