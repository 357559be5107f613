#include "recorder.h"

#include "metastab/base/numbers.h"

#include <stdio.h>
#include <string.h>

enum { LOOKS_PER_COLUMN = 128, TRAIL_POINTS_PER_COLUMN = 4 };
enum { POLLED_WALKERS = 1 << 16 }; /* enough to place a share within a pixel */

static void open_column(Recorder *recorder, Steps step)
{
    recorder->open = (Column){.begin = step,
                              .order_low = NAN,
                              .order_high = NAN,
                              .order_last = NAN,
                              .cold_well = NO_WELL};
    memset(recorder->well_visits, 0, sizeof recorder->well_visits);
}

/* Old columns keep their height on a ladder of another length. */
static void rescale_rows(Timeline *timeline, int rows, int old_levels, int levels)
{
    for (int i = 0; i < timeline->count; i++) {
        Column *column = &timeline->column[i];
        const Column old = *column;
        memset(column->visits, 0, sizeof column->visits);
        memset(column->well, NO_WELL, sizeof column->well);
        for (int row = 0; row < timeline->rows; row++) {
            const int to = ladder_same_height(row, timeline->rows, rows);
            if (old.visits[row] > column->visits[to])
                column->well[to] = old.well[row];
            column->visits[to] =
                (uint16_t)int_min(column->visits[to] + old.visits[row], UINT16_MAX);
        }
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
        number[i] = (int8_t)model_basin(model, &peak);
    }
    for (int i = 0; i < timeline->count; i++) {
        Column *column = &timeline->column[i];
        column->cold_well = number[column->cold_well];
        for (int row = 0; row < timeline->rows; row++) {
            column->well[row] = number[column->well[row]];
            column->trace[row] = number[column->trace[row]];
        }
    }
}

void recorder_recount(Recorder *recorder, const Experiment *experiment, const Chain *before)
{
    const Chain *chain = &experiment->ensemble->chain;
    const int rows = int_min(chain->ladder.count, TIMELINE_ROWS);
    if (!before) {
        memset(recorder, 0, sizeof *recorder);
        recorder_expect(recorder, 1);
    } else {
        renumber_wells(&recorder->timeline, &before->model, &chain->model);
        if (before->ladder.count != chain->ladder.count)
            rescale_rows(&recorder->timeline, rows, before->ladder.count, chain->ladder.count);
    }
    recorder->timeline.rows = rows;
    recorder->trail.count = recorder->home_trail.count = 0;
    open_column(recorder, experiment->step);
}

void recorder_mark(Recorder *recorder, Steps step, const char *label)
{
    Timeline *timeline = &recorder->timeline;
    if (timeline->mark_count == TIMELINE_MARKS)
        memmove(timeline->mark, timeline->mark + 1, (size_t)--timeline->mark_count * sizeof(Mark));
    Mark *mark = &timeline->mark[timeline->mark_count++];
    mark->step = step;
    snprintf(mark->label, sizeof mark->label, "%s", label);
}

Steps recorder_next_look(const Recorder *recorder, Steps step)
{
    return (step / recorder->look_gap + 1) * recorder->look_gap;
}

static void extend_trail(Trail *trail, const Sighting *sighting)
{
    trail->point[trail->count++ % TRAIL_LENGTH] = *sighting;
}

void recorder_look(Recorder *recorder, const Experiment *experiment)
{
    const Ensemble *ensemble = experiment->ensemble;
    const Chain *chain = &ensemble->chain;
    const Sighting lead = experiment_sight(experiment, 0, ensemble_find(ensemble, 0, 0));
    const int row = lead.level * recorder->timeline.rows / chain->ladder.count;
    Column *column = &recorder->open;
    if (column->visits[row] < UINT16_MAX) {
        column->visits[row]++;
        if (lead.well != NO_WELL)
            recorder->well_visits[row][lead.well]++;
    }
    const bool trailed = recorder->looks++ % (Count)recorder->trail_gap == 0;
    if (trailed)
        extend_trail(&recorder->trail, &lead);
    const Sighting cold = experiment_sight(experiment, 0, ensemble->replicas - 1);
    if (cold.level < chain->ladder.count - 1)
        return;
    if (trailed && chain->model.type->is_home(&chain->model, &cold.state))
        extend_trail(&recorder->home_trail, &cold);
    column->order_last = chain->model.type->order(&chain->model, &cold.state);
    column->order_low = fmin(column->order_low, column->order_last);
    column->order_high = fmax(column->order_high, column->order_last);
    column->cold_well = (int8_t)cold.well;
}

void recorder_expect(Recorder *recorder, Steps column_steps)
{
    /* An odd gap cannot keep time with a chain's parity. */
    recorder->look_gap = column_steps / LOOKS_PER_COLUMN | 1;
    const Steps looks = column_steps / recorder->look_gap;
    recorder->trail_gap = (int)(looks / TRAIL_POINTS_PER_COLUMN) + 1;
}

static int8_t usual_well(const uint16_t *visits)
{
    int8_t usual = 0;
    for (int well = 1; well < MAX_WELLS; well++)
        usual = visits[well] > visits[usual] ? (int8_t)well : usual;
    return visits[usual] ? usual : NO_WELL;
}

void recorder_close_column(Recorder *recorder, const Experiment *experiment)
{
    const Ensemble *ensemble = experiment->ensemble;
    Timeline *timeline = &recorder->timeline;
    Column *column = &recorder->open;
    if (column->begin == experiment->step)
        return;
    if (experiment->step - column->begin < recorder->look_gap)
        recorder_look(recorder, experiment);
    column->end = experiment->step;
    memset(column->trace, NO_WELL, sizeof column->trace);
    for (int row = 0; row < timeline->rows; row++)
        column->well[row] = usual_well(recorder->well_visits[row]);
    for (int replica = 0; replica < ensemble->replicas; replica++) {
        const Sighting sighting = experiment_sight(experiment, 0, replica);
        column->trace[sighting.level * timeline->rows / ensemble->chain.ladder.count] =
            (int8_t)sighting.well;
    }
    for (int i = 0, shown = int_min(ensemble->replicas, SHOWN_REPLICAS); i < shown; i++) {
        const int replica = ensemble_find(ensemble, 0, i * ensemble->replicas / shown);
        column->replica_level[i] = (uint8_t)ensemble_level(ensemble, 0, replica);
    }
    column->home_share =
        (float)experiment_home_share(experiment, int_min(ensemble->walkers, POLLED_WALKERS));
    const int slot = timeline->count < TIMELINE_COLUMNS
                         ? timeline->count++
                         : (int)(timeline->dropped++ % TIMELINE_COLUMNS);
    timeline->column[slot] = *column;
    open_column(recorder, experiment->step);
}

static int unroll_trail(const Trail *trail, Sighting *points)
{
    const Count count = steps_min(trail->count, TRAIL_LENGTH);
    for (Count i = 0; i < count; i++)
        points[i] = trail->point[(trail->count - count + i) % TRAIL_LENGTH];
    return (int)count;
}

void recorder_publish(const Recorder *recorder, ChainSnapshot *snapshot)
{
    const Timeline *ring = &recorder->timeline;
    Timeline *timeline = &snapshot->timeline;
    timeline->rows = ring->rows;
    timeline->count = ring->count;
    timeline->dropped = ring->dropped;
    for (int i = 0; i < ring->count; i++)
        timeline->column[i] = ring->column[(ring->dropped + (Count)i) % TIMELINE_COLUMNS];
    timeline->mark_count = ring->mark_count;
    memcpy(timeline->mark, ring->mark, sizeof ring->mark);
    snapshot->trail_count = unroll_trail(&recorder->trail, snapshot->trail);
    snapshot->home_trail_count = unroll_trail(&recorder->home_trail, snapshot->home_trail);
}
