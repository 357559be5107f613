#include "recorder.h"

#include "metastab/base/numbers.h"

#include <stdio.h>
#include <string.h>

enum { FEWEST_LOOKS = 128, MOST_LOOKS = 1024, LOOKS_PER_LEVEL = 8 }; /* in a column */
enum { TRAIL_POINTS_PER_COLUMN = 4, COLUMNS_TO_CHANGE_PACE = 4 };
#define PACE_SLACK 1.7
enum { POLLED_WALKERS = 1 << 16 }; /* enough to place a share within a pixel */

void *recent_add(void *items, int *count, int most, size_t size)
{
    if (*count == most)
        memmove(items, (char *)items + size, (size_t)-- * count * size);
    return (char *)items + (size_t)(*count)++ * size;
}

static void open_column(Recorder *recorder, Steps step)
{
    recorder->open = (Column){.begin = step, .order = NAN, .cold_well = NO_WELL};
}

/* Old columns keep their height on a ladder of another length. */
static void rescale_rows(Timeline *timeline, int rows, int old_levels, int levels)
{
    for (int i = 0; i < timeline->count; i++) {
        Column *column = &timeline->column[i];
        const Column old = *column;
        Reach *reach = &column->reach;
        reach->hottest.level =
            (uint8_t)ladder_same_height(reach->hottest.level, old_levels, levels);
        reach->coldest.level =
            (uint8_t)ladder_same_height(reach->coldest.level, old_levels, levels);
        for (int row = 0; row < rows; row++)
            column->trace[row] = old.trace[ladder_same_height(row, rows, timeline->rows)];
        for (int replica = 0; replica < SHOWN_REPLICAS; replica++)
            column->replica_level[replica] =
                (uint8_t)ladder_same_height(old.replica_level[replica], old_levels, levels);
    }
}

/* Old columns keep their wells, whose indices move as wells appear and vanish. */
static void renumber_wells(Timeline *timeline, const Model *old, const Model *model)
{
    int8_t renumbered[MAX_WELLS + 1] = {NO_WELL}, *number = renumbered + 1;
    for (int i = 0; i < old->well_count; i++) {
        const State peak = model_adopt(model, old, &old->wells[i].peak);
        number[i] = (int8_t)model->type->basin(model, &peak);
    }
    for (int i = 0; i < timeline->count; i++) {
        Column *column = &timeline->column[i];
        column->cold_well = number[column->cold_well];
        column->reach.hottest.well = number[column->reach.hottest.well];
        column->reach.coldest.well = number[column->reach.coldest.well];
        for (int row = 0; row < timeline->rows; row++)
            column->trace[row] = number[column->trace[row]];
    }
}

void recorder_recount(Recorder *recorder, const Run *run, const Chain *before)
{
    const Chain *chain = &run->ensemble->chain;
    const int rows = int_min(chain->ladder.count, TIMELINE_ROWS);
    if (!before) {
        recorder->expected = recorder->timeline.pace = 1;
    } else {
        renumber_wells(&recorder->timeline, &before->model, &chain->model);
        if (before->ladder.count != chain->ladder.count)
            rescale_rows(&recorder->timeline, rows, before->ladder.count, chain->ladder.count);
    }
    recorder->timeline.rows = rows;
    recorder->trail.count = recorder->home_trail.count = 0;
    recorder_expect(recorder, chain, recorder->expected);
    const bool alike = before && before->ladder.count == chain->ladder.count &&
                       before->spec.scheme == chain->spec.scheme &&
                       before->model.type == chain->model.type &&
                       before->model.well_count == chain->model.well_count;
    camera_begin(&recorder->camera, run, alike);
    open_column(recorder, run->step);
}

void recorder_mark(Recorder *recorder, Steps step, const char *label)
{
    Timeline *timeline = &recorder->timeline;
    Mark *mark = recent_add(timeline->mark, &timeline->mark_count, TIMELINE_MARKS, sizeof *mark);
    mark->step = step;
    snprintf(mark->label, sizeof mark->label, "%s", label);
}

static Steps next_look(const void *context, Steps step)
{
    const Recorder *recorder = context;
    const Steps usual = recorder->look_gap;
    const Steps gap =
        recorder->camera.rolling ? steps_min(usual, recorder->camera.sharp_gap) : usual;
    return (step / gap + 1) * gap;
}

static void extend_trail(Trail *trail, const Sighting *sighting)
{
    *(Sighting *)recent_add(trail->point, &trail->count, TRAIL_LENGTH, sizeof *sighting) =
        *sighting;
}

static void look(void *context, const Run *run, Steps step)
{
    Recorder *recorder = context;
    const Ensemble *ensemble = run->ensemble;
    const Chain *chain = &ensemble->chain;
    const Glimpse glimpse = glimpse_lead(run->ensemble, step);
    Column *column = &recorder->open;
    if (column->reach.hottest.step == 0)
        column->reach = (Reach){glimpse.footprint, glimpse.footprint};
    reach_widen(&column->reach, glimpse.footprint);
    camera_see(&recorder->camera, &glimpse);
    const bool trailed = recorder->looks++ % (Count)recorder->trail_gap == 0;
    if (trailed)
        extend_trail(&recorder->trail, &glimpse.sighting);
    const Sighting cold = sighting_of(ensemble, 0, ensemble->replicas - 1);
    if (cold.level < chain->ladder.count - 1)
        return;
    if (trailed && chain->model.type->is_home(&chain->model, &cold.state))
        extend_trail(&recorder->home_trail, &cold);
    column->order = chain->model.type->order(&chain->model, &cold.state);
    column->order_step = step;
    column->cold_well = (int8_t)cold.well;
}

Follower recorder_follower(Recorder *recorder)
{
    return (Follower){next_look, look, recorder};
}

void recorder_expect(Recorder *recorder, const Chain *chain, Steps column_steps)
{
    /* Enough to find the lead on the cold level a few times. */
    const int wanted = int_clamp(LOOKS_PER_LEVEL * chain->ladder.count, FEWEST_LOOKS, MOST_LOOKS);
    recorder->expected = column_steps ? column_steps : 1;
    /* An odd gap cannot keep time with a chain's parity. */
    recorder->look_gap = column_steps / (Steps)wanted | 1;
    const Steps looks = column_steps / recorder->look_gap;
    recorder->trail_gap = (int)(looks / TRAIL_POINTS_PER_COLUMN) + 1;
}

static void follow_pace(Recorder *recorder)
{
    Timeline *timeline = &recorder->timeline;
    const bool single_step =
        recorder->expected == 1 && recorder->open.end == recorder->open.begin + 1;
    const double ratio = (double)recorder->expected / (double)timeline->pace;
    recorder->off_pace = ratio > PACE_SLACK || ratio < 1 / PACE_SLACK ? recorder->off_pace + 1 : 0;
    if (recorder->off_pace == COLUMNS_TO_CHANGE_PACE || timeline->count < COLUMNS_TO_CHANGE_PACE ||
        single_step) {
        timeline->pace = recorder->expected;
        recorder->off_pace = 0;
    }
}

void recorder_close_column(Recorder *recorder, const Run *run)
{
    const Ensemble *ensemble = run->ensemble;
    Timeline *timeline = &recorder->timeline;
    Column *column = &recorder->open;
    if (column->begin == run->step)
        return;
    if (column->reach.hottest.step == 0)
        look(recorder, run, run->step);
    column->end = run->step;
    follow_pace(recorder);
    camera_tick(&recorder->camera);
    memset(column->trace, NO_WELL, sizeof column->trace);
    for (int replica = 0; replica < ensemble->replicas; replica++) {
        const Sighting sighting = sighting_of(ensemble, 0, replica);
        column->trace[sighting.level * timeline->rows / ensemble->chain.ladder.count] =
            (int8_t)sighting.well;
    }
    for (int i = 0, shown = int_min(ensemble->replicas, SHOWN_REPLICAS); i < shown; i++) {
        const int replica = ensemble_find(ensemble, 0, i * ensemble->replicas / shown);
        column->replica_level[i] = (uint8_t)ensemble_level(ensemble, 0, replica);
    }
    column->home_share = (float)run_share_now_home(run, int_min(ensemble->walkers, POLLED_WALKERS));
    *(Column *)recent_add(timeline->column, &timeline->count, TIMELINE_COLUMNS, sizeof *column) =
        *column;
    open_column(recorder, run->step);
}
