/* S, the walls and the restriction as sets of intervals, and their masses. */
#include "metastab/base/numbers.h"

#include "line.h"

#include <string.h>

/* The half-open interval of the same numbers as a basin. */
static Interval basin_span(const Model *model, int well)
{
    const Interval basin = model->wells[well].basin;
    return (Interval){isinf(basin.low) ? basin.low : nextafter(basin.low, INFINITY),
                      nextafter(basin.high, INFINITY)};
}

void line_set_walls(ModelSpec *spec, Interval walls)
{
    ((Line *)spec->own)->walls = walls;
}

void line_set_home(ModelSpec *spec, Interval home)
{
    LineSet *set = &((Line *)spec->own)->home;
    memset(set, 0, sizeof *set);
    set->part[set->count++] = home;
}

void line_set_home_basin(Model *model, const State *state)
{
    line_set_home(&model->spec, basin_span(model, line_basin(model, state)));
}

bool line_is_home(const Model *model, const State *state)
{
    const LineSet *home = &line_of(&model->spec)->home;
    for (int i = 0; i < home->count; i++)
        if (state->x < home->part[i].high)
            return state->x >= home->part[i].low;
    return false;
}

static void add_overlap(LineSet *set, Interval a, Interval b)
{
    const Interval both = {fmax(a.low, b.low), fmin(a.high, b.high)};
    if (both.low < both.high)
        set->part[set->count++] = both;
}

static Interval between_walls(const Model *model, Interval span)
{
    const Interval walls = line_of(&model->spec)->walls;
    return (Interval){fmax(span.low, walls.low), fmin(span.high, nextafter(walls.high, INFINITY))};
}

LineSet line_home(const Model *model, Interval span)
{
    const LineSet *home = &line_of(&model->spec)->home;
    LineSet set = {0};
    for (int i = 0; i < home->count; i++)
        add_overlap(&set, home->part[i], between_walls(model, span));
    return set;
}

LineSet line_away(const Model *model, Interval span)
{
    const LineSet *home = &line_of(&model->spec)->home;
    LineSet set = {0};
    for (int i = 0; i <= home->count && model->spec.restriction != RESTRICT_HOME; i++) {
        const Interval gap = {i > 0 ? home->part[i - 1].high : -INFINITY,
                              i < home->count ? home->part[i].low : INFINITY};
        add_overlap(&set, gap, between_walls(model, span));
    }
    return set;
}

LineSet line_allowed(const Model *model, Interval span)
{
    if (model->spec.restriction == RESTRICT_HOME)
        return line_home(model, span);
    LineSet set = {0};
    add_overlap(&set, span, between_walls(model, span));
    return set;
}

Nats line_log_sum(const Model *model, Level level, LineSet set, LineIntegral *integral)
{
    Nats sum = -INFINITY;
    for (int i = 0; i < set.count; i++)
        sum = log_add(sum, integral(model, level, set.part[i]));
    return sum;
}

Nats line_log_mass(const Model *model, Level level, int region)
{
    const Interval span =
        region >= REGION_WELL ? basin_span(model, region - REGION_WELL) : WHOLE_LINE;
    const LineSet set = region == REGION_HOME ? line_home(model, span) : line_allowed(model, span);
    return line_log_sum(model, level, set, model->type->log_mass_within);
}

Nats line_log_mass_away(const Model *model, Level level)
{
    return line_log_sum(model, level, line_away(model, WHOLE_LINE), model->type->log_mass_within);
}

Nats line_log_mass_below(const Model *model, double order)
{
    return line_log_sum(model, COLD_LEVEL, line_allowed(model, (Interval){-INFINITY, order}),
                        model->type->log_mass_within);
}
