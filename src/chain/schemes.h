/* The schemes, written once and inlined over each move's operations. */
#ifndef METASTAB_CHAIN_SCHEMES_H
#define METASTAB_CHAIN_SCHEMES_H

#include "replica.h"

/* Counts are kept negative, as sums of masks. */
typedef struct {
    IntLanes moves, changes, switches, trips, survived;
    Mask watched; /* still in S since the counts began */
} Tracker;

INLINE void see_cold(const MoveOps *ops, Form form, Replica *replica, Mask cold, Tracker *tracker)
{
    const IntLanes core = ops->core(form, replica), last = replica->mark & MARK_CORE;
    const Mask arrived = cold & WHERE(core != 0) & WHERE(core != last);
    if (__builtin_expect(anywhere(arrived), 0)) {
        tracker->switches += arrived & WHERE(last != 0);
        replica->mark ^= arrived & (core ^ last);
    }
    if (form.laddered) {
        tracker->trips += cold & WHERE((replica->mark & MARK_WAS_HOT) != 0);
        replica->mark =
            pick_int(cold, (replica->mark | MARK_WAS_COLD) & ~MARK_WAS_HOT, replica->mark);
    }
}

INLINE IntLanes mark_hot(IntLanes mark, Mask hot)
{
    return mark | (hot & ((mark & MARK_WAS_COLD) << 1));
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

INLINE void run_single(const MoveOps *ops, Form form, int32_t *words, int at, int steps,
                       Tracker *tracker)
{
    const LevelLanes cold = {splat(1), splat(0), splat(form.constants->width[0])};
    const bool watching = anywhere(tracker->watched);
    Replica replica;
    replica_load(form, &replica, replica_at(form, words, 0));
    see_cold(ops, form, &replica, EVERYWHERE, tracker);
    for (const int end = at + steps * WORD_STRIDE; at < end; at += WORD_STRIDE) {
        tracker->changes += ops->move(form, &replica, cold, at, EVERYWHERE);
        see_cold(ops, form, &replica, EVERYWHERE, tracker);
        if (watching) {
            tracker->survived += tracker->watched;
            see_escapes(ops, form, &replica, tracker);
        }
    }
    tracker->moves -= steps;
    replica_store(form, &replica, replica_at(form, words, 0));
}

INLINE IntLanes change_level(Form form, const Replica *replica, IntLanes level, int at, Mask active)
{
    const KernelConstants *constants = form.constants;
    const int pairs = constants->levels - 1;
    const Mask down = bit_is_set((BitLanes)load_int(&form.draws->coins[at]), 1);
    const Mask on_ladder = WHERE((BitLanes)(level + down) < (uint32_t)pairs);
    const IntLanes pair = (level + down) & (TABLE_LENGTH - 1), proposed = level + (down | 1);
    Lanes rise = look_up(constants->rise_t, pairs, pair) * replica->energy +
                 look_up(constants->rise_weight, pairs, pair);
    if (constants->dampened)
        rise -= look_up(constants->rise_d, pairs, pair) * replica->log_volume;
    const Lanes log_ratio = negate_where(down, rise);
    if (form.record && LANE(active, 0)) {
        const State state = first_state(form, replica);
        *form.record = (StepRecord){
            .level = LANE(level, 0), .other_level = LANE(proposed, 0), .from = state, .to = state};
        record_test(form, STEP_LEVEL, at, log_ratio, on_ladder);
    }
    return pick_int(active & on_ladder & passes(form, at, log_ratio), proposed, level);
}

/* Every lane works out both kinds of step, and its own coin says which one counts. */
INLINE void run_tempering(const MoveOps *ops, Form form, int32_t *words, int at, int steps,
                          Tracker *tracker)
{
    const KernelConstants *constants = form.constants;
    const int levels = constants->levels;
    const bool watching = anywhere(tracker->watched);
    IntLanes level = load_int(words + WORD_LEVEL * WORD_STRIDE);
    Replica replica;
    replica_load(form, &replica, replica_at(form, words, 0));
    see_cold(ops, form, &replica, WHERE(level == levels - 1), tracker);
    if (form.record)
        form.record->level = LANE(level, 0);
    for (const int end = at + steps * WORD_STRIDE; at < end; at += WORD_STRIDE) {
        const Mask moving = bit_is_set((BitLanes)load_int(&form.draws->coins[at]), 0);
        const LevelLanes law = {
            look_up(constants->t, levels, level),
            constants->dampened ? look_up(constants->d, levels, level) : splat(0),
            form.has_counts ? splat(0) : look_up(constants->width, levels, level)};
        level = change_level(form, &replica, level, at, ~moving);
        Form own = form;
        own.record = LANE(moving, 0) ? form.record : NULL;
        tracker->changes += ops->move(own, &replica, law, at, moving);
        tracker->moves += moving;
        replica.mark = mark_hot(replica.mark, WHERE(level == 0));
        see_cold(ops, form, &replica, WHERE(level == levels - 1), tracker);
        if (watching) {
            tracker->survived += tracker->watched;
            see_escapes(ops, form, &replica, tracker);
        }
    }
    store_int(words + WORD_LEVEL * WORD_STRIDE, level);
    replica_store(form, &replica, replica_at(form, words, 0));
}

INLINE void see_cold_replica(const MoveOps *ops, Form form, int32_t *words, Tracker *tracker)
{
    int32_t *stored = replica_at(form, words, form.constants->levels - 1);
    Replica replica;
    replica_load(form, &replica, stored);
    see_cold(ops, form, &replica, EVERYWHERE, tracker);
    see_escapes(ops, form, &replica, tracker);
    store_int(stored + REPLICA_MARK * WORD_STRIDE, replica.mark);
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
    store_int(lower, mark_hot(load_int(lower), splat_int(-(pair == 0))));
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
        if (level + !moving == levels - 1)
            see_cold_replica(ops, form, words, tracker);
    }
}

INLINE void add_tally(KernelJob *job, int tally, int lane, IntLanes negative_count)
{
    store_int(&job->tally[tally][lane], load_int(&job->tally[tally][lane]) - negative_count);
}

/* Callers give a constant `size` for the usual cases, and record steps in the general one. */
INLINE void run_scheme(const MoveOps *ops, KernelJob *job, int size, StepRecord *record)
{
    const KernelConstants *constants = job->constants;
    for (int lane = 0; lane < job->walkers; lane += LANES) {
        int32_t *words = job->words + lane;
        const int at = job->first_draw + lane;
        const Form ladder = {constants,       job->draws, size,
                             ops->has_counts, true,       lane ? NULL : record};
        Form single = ladder;
        single.laddered = false;
        Tracker tracker = {.watched = load_int(words + WORD_WATCHED * WORD_STRIDE)};
        if (constants->scheme == SCHEME_SINGLE)
            run_single(ops, single, words, at, job->steps, &tracker);
        else if (constants->scheme == SCHEME_TEMPERING)
            run_tempering(ops, ladder, words, at, job->steps, &tracker);
        else
            run_swapping(ops, ladder, words, at, job->first_step, job->steps, &tracker);
        store_int(words + WORD_WATCHED * WORD_STRIDE, tracker.watched);
        add_tally(job, TALLY_MOVES, lane, tracker.moves);
        add_tally(job, TALLY_CHANGES, lane, tracker.changes);
        add_tally(job, TALLY_SWITCHES, lane, tracker.switches);
        add_tally(job, TALLY_TRIPS, lane, tracker.trips);
        add_tally(job, TALLY_SURVIVED, lane, tracker.survived);
    }
}

#endif
