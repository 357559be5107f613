/* A replica in registers, and the operations that a move lends to the schemes. */
#ifndef METASTAB_CHAIN_REPLICA_H
#define METASTAB_CHAIN_REPLICA_H

#include "kernel.h"
#include "lanes.h"

#include <math.h>

enum { WORD_STRIDE = LANES == 1 ? 1 : BLOCK_LANES };

typedef struct {
    IntLanes count[MAX_COLOURS];
    Lanes x;
    Lanes energy, log_volume; /* spins keep them up only under a ladder */
    IntLanes mark;
} Replica;

typedef struct {
    Lanes t, d, width;
} LevelLanes;

/* Passed by value through the inlined code, so that what is constant folds away. */
typedef struct {
    const KernelConstants *constants;
    const Draws *draws;
    int size;
    bool has_counts, laddered;
    bool plain;      /* known to have no field and no restriction */
    bool undampened; /* likewise */
    StepRecord *record;
} Form;

typedef struct {
    IntLanes above[MAX_COLOURS], below;
    Lanes left, right;
} CoreEdges;

typedef struct {
    bool has_counts;
    /* Moves the lanes that are `active`, with the draws at `at`. Returns where the state changed.
     */
    Mask (*move)(Form form, Replica *replica, LevelLanes level, int at, Mask active);
    /* The edges of the cores, with those of well number `last` put out of reach. */
    void (*other_cores)(Form form, IntLanes last, CoreEdges *edges);
    /* Negative at least where the state is in one of those other cores. */
    IntLanes (*within)(Form form, const Replica *replica, const CoreEdges *edges);
    /* One more than the index of the well whose core holds the state; 0 between the cores. */
    IntLanes (*core)(Form form, const Replica *replica);
    Mask (*is_home)(Form form, const Replica *replica);
} MoveOps;

/* Only the first walker's steps are recorded. */
INLINE Form form_for_lane(Form form, int lane)
{
    form.record = lane ? NULL : form.record;
    return form;
}

INLINE bool is_dampened(Form form)
{
    return form.laddered && !form.undampened && form.constants->dampened;
}

INLINE int replica_words(Form form)
{
    return REPLICA_POSITION + (form.has_counts ? form.size : 1);
}

INLINE int32_t *replica_at(Form form, int32_t *words, int level)
{
    return words + (WORD_REPLICAS + level * replica_words(form)) * WORD_STRIDE;
}

INLINE void replica_load(Form form, Replica *replica, const int32_t *from)
{
    replica->mark = load_int(from + REPLICA_MARK * WORD_STRIDE);
    replica->energy = load(from + REPLICA_ENERGY * WORD_STRIDE);
    replica->log_volume = load(from + REPLICA_LOG_VOLUME * WORD_STRIDE);
    replica->x = load(from + REPLICA_POSITION * WORD_STRIDE);
    replica->count[0] = load_int(from + REPLICA_POSITION * WORD_STRIDE);
    EACH (k, form.has_counts ? form.size - 1 : 0)
        replica->count[k + 1] = load_int(from + (REPLICA_POSITION + k + 1) * WORD_STRIDE);
}

INLINE void replica_store(Form form, const Replica *replica, int32_t *to)
{
    store_int(to + REPLICA_MARK * WORD_STRIDE, replica->mark);
    store(to + REPLICA_ENERGY * WORD_STRIDE, replica->energy);
    store(to + REPLICA_LOG_VOLUME * WORD_STRIDE, replica->log_volume);
    if (!form.has_counts)
        store(to + REPLICA_POSITION * WORD_STRIDE, replica->x);
    EACH (k, form.has_counts ? form.size : 0)
        store_int(to + (REPLICA_POSITION + k) * WORD_STRIDE, replica->count[k]);
}

INLINE LevelLanes look_up_level(Form form, IntLanes level)
{
    const KernelConstants *constants = form.constants;
    const int levels = constants->levels;
    return (LevelLanes){look_up(constants->t, levels, level),
                        is_dampened(form) ? look_up(constants->d, levels, level) : splat(0),
                        form.has_counts ? splat(0) : look_up(constants->width, levels, level)};
}

INLINE State first_state(Form form, const Replica *replica)
{
    State state = {.x = form.has_counts ? 0 : model_x(form.constants, LANE(replica->x, 0))};
    for (int k = 0; form.has_counts && k < form.size; k++)
        state.count[k] = LANE(replica->count[k], 0);
    return state;
}

/* The Metropolis test, in the log domain. */
INLINE Mask passes(Form form, int at, Lanes log_ratio)
{
    return less(load(&form.draws->log_uniform[at]), log_ratio);
}

INLINE void record_test(Form form, StepKind kind, int at, Lanes log_ratio, Mask allowed)
{
    const bool possible = LANE(allowed, 0) && !isnan(LANE(log_ratio, 0));
    form.record->kind = kind;
    form.record->log_ratio = possible ? LANE(log_ratio, 0) : -INFINITY;
    form.record->draw = exp((double)form.draws->log_uniform[at]);
    form.record->accepted = LANE(allowed & passes(form, at, log_ratio), 0);
}

#endif
