/* The schemes, written once and inlined over each move's operations. */
#ifndef METASTAB_CHAIN_SCHEMES_H
#define METASTAB_CHAIN_SCHEMES_H

#include "replica.h"

/* Counts are kept negative, as sums of masks. */
typedef struct {
    IntLanes moves, changes, switches, trips, survived;
    Mask watched; /* still in S since the counts began */
} Tracker;

INLINE Tracker tracker_begin(const int32_t *words)
{
    return (Tracker){.watched = load_int(words + WORD_WATCHED * WORD_STRIDE)};
}

INLINE void add_tally(KernelJob *job, int tally, int lane, IntLanes negative_count)
{
    store_int(&job->tally[tally][lane], load_int(&job->tally[tally][lane]) - negative_count);
}

INLINE void tracker_end(const Tracker *tracker, KernelJob *job, int lane)
{
    store_int(job->words + lane + WORD_WATCHED * WORD_STRIDE, tracker->watched);
    add_tally(job, TALLY_MOVES, lane, tracker->moves);
    add_tally(job, TALLY_CHANGES, lane, tracker->changes);
    add_tally(job, TALLY_SWITCHES, lane, tracker->switches);
    add_tally(job, TALLY_TRIPS, lane, tracker->trips);
    add_tally(job, TALLY_SURVIVED, lane, tracker->survived);
}

/* A mark, unpacked. */
typedef struct {
    IntLanes core, label;
    Mask was_cold, was_hot;
} Journey;

INLINE Journey journey_of(IntLanes mark)
{
    return (Journey){mark & MARK_CORE, mark >> MARK_LABEL_SHIFT,
                     bit_is_set((BitLanes)mark, MARK_WAS_COLD_BIT),
                     bit_is_set((BitLanes)mark, MARK_WAS_HOT_BIT)};
}

INLINE IntLanes mark_of(Journey journey)
{
    return journey.core | journey.label << MARK_LABEL_SHIFT |
           (journey.was_cold & 1 << MARK_WAS_COLD_BIT) | (journey.was_hot & 1 << MARK_WAS_HOT_BIT);
}

INLINE void see_trips(Journey *journey, Mask hot, Mask cold, Tracker *tracker)
{
    tracker->trips += cold & journey->was_hot;
    journey->was_hot = ~cold & (journey->was_hot | (hot & journey->was_cold));
    journey->was_cold |= cold;
}

INLINE void see_switches(const MoveOps *ops, Form form, const Replica *replica, Journey *journey,
                         Mask cold, Tracker *tracker)
{
    const IntLanes core = ops->core(form, replica);
    const Mask arrived = cold & WHERE(core != 0) & WHERE(core != journey->core);
    tracker->switches += arrived & WHERE(journey->core != 0);
    journey->core = pick_int(arrived, core, journey->core);
}

INLINE void see_escapes(const MoveOps *ops, Form form, const Replica *replica, Tracker *tracker)
{
    tracker->watched &= ops->is_home(form, replica);
}

INLINE LevelLanes level_lanes(const KernelConstants *constants, int level)
{
    return (LevelLanes){splat(constants->t[level]), splat(constants->d[level]),
                        splat(constants->width[level])};
}

INLINE IntLanes change_level(Form form, const Replica *replica, IntLanes level, int at, Mask active)
{
    const KernelConstants *constants = form.constants;
    const int pairs = constants->levels - 1;
    const Mask down = bit_is_set((BitLanes)load_int(&form.draws->coins[at]), 1);
    /* A step off the ladder reads some other pair, and is undone by the clamp. */
    const IntLanes pair = (level + down) & (TABLE_LENGTH - 1), step = down | 1;
    Lanes rise = multiply_add(look_up(constants->rise_t, pairs, pair), replica->energy,
                              look_up(constants->rise_weight, pairs, pair));
    if (constants->dampened)
        rise = multiply_add(-look_up(constants->rise_d, pairs, pair), replica->log_volume, rise);
    const Lanes log_ratio = negate_where(down, rise);
    if (form.record && LANE(active, 0)) {
        const State state = first_state(form, replica);
        *form.record = (StepRecord){.level = LANE(level, 0),
                                    .other_level = LANE(level + step, 0),
                                    .from = state,
                                    .to = state};
        record_test(form, STEP_LEVEL, at, log_ratio, WHERE(pair < pairs));
    }
    return clamp_int(level + (active & step & passes(form, at, log_ratio)), pairs);
}

/* Every lane works out both kinds of step, and its own coin says which one counts. */
INLINE IntLanes temper(const MoveOps *ops, Form form, Replica *replica, IntLanes level, int at,
                       Tracker *tracker)
{
    const KernelConstants *constants = form.constants;
    const int levels = constants->levels;
    const Mask moving = bit_is_set((BitLanes)load_int(&form.draws->coins[at]), 0);
    const LevelLanes law = {look_up(constants->t, levels, level),
                            constants->dampened ? look_up(constants->d, levels, level) : splat(0),
                            form.has_counts ? splat(0) : look_up(constants->width, levels, level)};
    if (form.record)
        form.record->level = LANE(level, 0);
    level = change_level(form, replica, level, at, ~moving);
    form.record = LANE(moving, 0) ? form.record : NULL;
    tracker->changes += ops->move(form, replica, law, at, moving);
    tracker->moves += moving;
    return level;
}

/* LANES walkers with one replica each. */
typedef struct {
    Replica replica;
    IntLanes level, goal; /* the goal is the end of the ladder that the round trip needs next */
    Journey journey;
    CoreEdges other_cores;
    Tracker tracker;
} Walkers;

INLINE Mask on_cold_level(Form form, const Walkers *walkers)
{
    return form.laddered ? negative(form.constants->levels - 2 - walkers->level) : EVERYWHERE;
}

INLINE void set_goals(const MoveOps *ops, Form form, Walkers *walkers)
{
    const Journey *journey = &walkers->journey;
    ops->other_cores(form, journey->core, &walkers->other_cores);
    walkers->goal = (journey->was_hot | ~journey->was_cold) & (form.constants->levels - 1);
}

INLINE void see_walkers(const MoveOps *ops, Form form, Walkers *walkers, bool watching)
{
    if (watching)
        see_escapes(ops, form, &walkers->replica, &walkers->tracker);
    const Mask cold = on_cold_level(form, walkers);
    IntLanes news = cold & ops->within(form, &walkers->replica, &walkers->other_cores);
    if (form.laddered)
        news |= (walkers->level ^ walkers->goal) - 1;
    if (__builtin_expect(anywhere(news), 0)) {
        see_switches(ops, form, &walkers->replica, &walkers->journey, cold, &walkers->tracker);
        if (form.laddered)
            see_trips(&walkers->journey, negative(walkers->level - 1), cold, &walkers->tracker);
        set_goals(ops, form, walkers);
    }
}

/* A step is looked at when the next begins, by which time its result is ready. */
INLINE void step_walkers(const MoveOps *ops, Form form, Walkers *walkers, int at, bool watching)
{
    Tracker *tracker = &walkers->tracker;
    see_walkers(ops, form, walkers, watching);
    if (watching)
        tracker->survived += tracker->watched;
    if (form.laddered) {
        walkers->level = temper(ops, form, &walkers->replica, walkers->level, at, tracker);
    } else {
        const LevelLanes cold = {splat(1), splat(0), splat(form.constants->width[0])};
        tracker->changes += ops->move(form, &walkers->replica, cold, at, EVERYWHERE);
    }
}

/* `single` and `tempering`. A block's vectors take turns, so that one works while another waits. */
INLINE void run_walkers(const MoveOps *ops, Form form, KernelJob *job)
{
    enum { MOST_VECTORS = WORD_STRIDE / LANES };
    const int vectors = MOST_VECTORS == 1 ? 1 : (job->walkers + LANES - 1) / LANES;
    Walkers all[MOST_VECTORS];
    bool watching = false;
    for (int i = 0; i < vectors; i++) {
        int32_t *words = job->words + i * LANES;
        Walkers *walkers = &all[i];
        replica_load(form, &walkers->replica, replica_at(form, words, 0));
        walkers->level = load_int(words + WORD_LEVEL * WORD_STRIDE);
        walkers->journey = journey_of(walkers->replica.mark);
        walkers->tracker = tracker_begin(words);
        walkers->tracker.moves -= form.laddered ? 0 : job->steps;
        watching |= anywhere(walkers->tracker.watched);
        set_goals(ops, form, walkers);
    }
    const int first = job->first_draw, end = first + job->steps * WORD_STRIDE;
    for (int at = first; at < end; at += WORD_STRIDE)
        for (int i = 0; i < vectors; i++)
            step_walkers(ops, form_for_lane(form, i), &all[i], at + i * LANES, watching);
    for (int i = 0; i < vectors; i++) {
        int32_t *words = job->words + i * LANES;
        see_walkers(ops, form, &all[i], watching);
        all[i].replica.mark = mark_of(all[i].journey);
        replica_store(form, &all[i].replica, replica_at(form, words, 0));
        store_int(words + WORD_LEVEL * WORD_STRIDE, all[i].level);
        tracker_end(&all[i].tracker, job, i * LANES);
    }
}

INLINE void see_cold_replica(const MoveOps *ops, Form form, int32_t *words, Tracker *tracker)
{
    int32_t *stored = replica_at(form, words, form.constants->levels - 1);
    Replica replica;
    replica_load(form, &replica, stored);
    Journey journey = journey_of(replica.mark);
    see_switches(ops, form, &replica, &journey, EVERYWHERE, tracker);
    see_trips(&journey, NOWHERE, EVERYWHERE, tracker);
    see_escapes(ops, form, &replica, tracker);
    store_int(stored + REPLICA_MARK * WORD_STRIDE, mark_of(journey));
}

INLINE void see_hot_replica(int32_t *stored, Tracker *tracker)
{
    Journey journey = journey_of(load_int(stored + REPLICA_MARK * WORD_STRIDE));
    see_trips(&journey, EVERYWHERE, NOWHERE, tracker);
    store_int(stored + REPLICA_MARK * WORD_STRIDE, mark_of(journey));
}

INLINE void move_replica(const MoveOps *ops, Form form, int32_t *words, int level, int at,
                         Tracker *tracker)
{
    Replica replica;
    replica_load(form, &replica, replica_at(form, words, level));
    if (form.record)
        form.record->level = level;
    tracker->changes +=
        ops->move(form, &replica, level_lanes(form.constants, level), at, EVERYWHERE);
    tracker->moves -= 1;
    replica_store(form, &replica, replica_at(form, words, level));
}

INLINE void swap_replicas(Form form, int32_t *words, int pair, int at)
{
    int32_t *lower = replica_at(form, words, pair), *upper = replica_at(form, words, pair + 1);
    Replica x, y;
    replica_load(form, &x, lower);
    replica_load(form, &y, upper);
    const Lanes log_ratio = form.constants->rise_t[pair] * (x.energy - y.energy) -
                            form.constants->rise_d[pair] * (x.log_volume - y.log_volume);
    if (form.record) {
        *form.record = (StepRecord){.level = pair,
                                    .other_level = pair + 1,
                                    .from = first_state(form, &x),
                                    .to = first_state(form, &y)};
        record_test(form, STEP_SWAP, at, log_ratio, EVERYWHERE);
    }
    const Mask accepted = passes(form, at, log_ratio);
    const int end = replica_words(form) * WORD_STRIDE;
#pragma GCC unroll 6
    for (int i = 0; i < end; i += WORD_STRIDE) {
        const IntLanes a = load_int(lower + i), b = load_int(upper + i);
        store_int(lower + i, pick_int(accepted, b, a));
        store_int(upper + i, pick_int(accepted, a, b));
    }
}

/* Even–odd swaps follow a cycle: every move, the even pairs, every move, the odd pairs. Random
 * swaps send each walker to a different level, so they run in solo blocks. */
INLINE void run_swapping(const MoveOps *ops, Form form, int32_t *words, int at, Steps first_step,
                         int steps, Tracker *tracker)
{
    const int levels = form.constants->levels, half = levels + levels / 2, cycle = 3 * levels - 1;
    const bool random = LANES == 1 && form.constants->swaps == SWAPS_RANDOM;
    int phase = (int)(first_step % (Steps)cycle);
    see_cold_replica(ops, form, words, tracker);
    for (const int end = at + steps * WORD_STRIDE; at < end; at += WORD_STRIDE) {
        bool moving;
        int level;
        if (random) {
            moving = form.draws->coins[at] & 1;
            level = (int)(((uint64_t)form.draws->places[at] * (uint64_t)(levels - !moving)) >> 32);
        } else {
            const int odd = phase >= half, place = odd ? phase - half : phase;
            moving = place < levels;
            level = moving ? place : 2 * (place - levels) + odd;
            phase = phase + 1 == cycle ? 0 : phase + 1;
        }
        tracker->survived += tracker->watched;
        if (moving)
            move_replica(ops, form, words, level, at, tracker);
        else
            swap_replicas(form, words, level, at);
        if (level == 0 && !moving)
            see_hot_replica(replica_at(form, words, 0), tracker);
        if (level + !moving == levels - 1)
            see_cold_replica(ops, form, words, tracker);
    }
}

/* Callers give a constant size for the usual cases, and record steps in the general one. */
INLINE void run_scheme(const MoveOps *ops, KernelJob *job, Form single)
{
    single.constants = job->constants;
    single.draws = job->draws;
    if (single.size < 2 || single.size > MAX_COMPONENTS)
        __builtin_unreachable();
    single.has_counts = ops->has_counts;
    Form ladder = single;
    ladder.laddered = true;
    if (job->constants->scheme == SCHEME_SINGLE)
        run_walkers(ops, single, job);
    else if (job->constants->scheme == SCHEME_TEMPERING)
        run_walkers(ops, ladder, job);
    else
        for (int lane = 0; lane < job->walkers; lane += LANES) {
            Tracker tracker = tracker_begin(job->words + lane);
            run_swapping(ops, form_for_lane(ladder, lane), job->words + lane,
                         job->first_draw + lane, job->first_step, job->steps, &tracker);
            tracker_end(&tracker, job, lane);
        }
}

#endif
