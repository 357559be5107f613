#include "profiles.h"

#include "metastab/base/memo.h"
#include "metastab/base/system.h"
#include "metastab/panel/panels.h"

#include <stdlib.h>

enum { SMOOTH_POINTS = 160, POINTS_TO_A_WELL = 16 };

typedef struct {
    const ChainSnapshot *chain;
    int count, points;
} ProfileOrder;

static void *build_frame(const void *source)
{
    const Chain *chain = source;
    const Frame frame = landscape_frame(&chain->model, chain->ladder.count > 1);
    return allocate_copy(&frame, sizeof frame);
}

const Frame *frame_of(const ChainSnapshot *chain)
{
    static const MemoKind kind = {build_frame, free};
    return memo_borrow(&kind, chain->target.stamp, &chain->chain);
}

static void sample(Profile *profile, const Model *model, Level level, Interval span)
{
    const int count = profile->count;
    const double step = (span.high - span.low) / (count - 1);
    for (int i = 0; i < count; i++) {
        const double x = fmin(span.low + i * step, span.high);
        profile->point[i] = (Spot){x, free_energy(model, level, x)};
    }
    /* A well narrower than a step still reaches its floor, and a pass its top. */
    for (int i = 0; i < model->well_count + model->pass_count; i++) {
        const bool is_well = i < model->well_count;
        const double x = model->type->order(
            model, is_well ? &model->wells[i].peak : &model->passes[i - model->well_count].at);
        const Spot extreme = {x, free_energy(model, level, x)};
        Spot *point = &profile->point[int_clamp((int)lround((x - span.low) / step), 0, count - 1)];
        *point = (is_well ? extreme.y < point->y : extreme.y > point->y) ? extreme : *point;
    }
    Nats lowest = INFINITY;
    for (int i = 0; i < count; i++)
        lowest = isfinite(profile->point[i].y) ? fmin(lowest, profile->point[i].y) : lowest;
    for (int i = 0; i < count; i++)
        profile->point[i].y -= lowest;
}

static void *build_profiles(const void *source)
{
    const ProfileOrder *order = source;
    const Model *model = &order->chain->chain.model;
    const Ladder *ladder = &order->chain->chain.ladder;
    const int smooth = int_max(POINTS_TO_A_WELL * model->well_count, SMOOTH_POINTS);
    Profile *profiles = allocate((size_t)order->count, sizeof *profiles);
    for (int i = 0; i < order->count; i++) {
        Profile *profile = &profiles[i];
        profile->level = shown_level(ladder, i, order->count);
        profile->barrier = level_barrier(model, ladder->level[profile->level]);
        profile->count = int_min(order->points ? order->points : smooth, PLOT_MOST_BARS);
        sample(profile, model, ladder->level[profile->level], frame_of(order->chain)->span);
    }
    return profiles;
}

const Profile *profiles_of(const ChainSnapshot *chain, int count, int points)
{
    static const MemoKind kind = {build_profiles, free};
    const Ladder *ladder = &chain->chain.ladder;
    const Count key[] = {chain->target.stamp, (Count)count, (Count)points};
    /* A pilot run moves the levels of one target. */
    const Digest levels = digest_add(0, ladder->level, (size_t)ladder->count * sizeof(Level));
    return memo_borrow(&kind, digest_add(levels, key, sizeof key),
                       &(ProfileOrder){chain, count, points});
}
