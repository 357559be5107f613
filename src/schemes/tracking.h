/* Counting switches, round trips and escapes, exactly to the step. */
#ifndef METASTAB_SCHEMES_TRACKING_H
#define METASTAB_SCHEMES_TRACKING_H

#include "metastab/core/replica.h"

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

#endif
