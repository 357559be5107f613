/* What the models on a line share. */
#include "models.h"

#include <math.h>
#include <stdio.h>

Interval line_region(const Model *model, int region)
{
    Interval span = {-INFINITY, INFINITY};
    if (region >= REGION_WELL)
        span = model->wells[region - REGION_WELL].basin;
    if (region == REGION_HOME || model->spec.restriction == RESTRICT_HOME)
        span.high = fmin(span.high, model->home_edge);
    return span;
}

bool line_is_home(const Model *model, const State *state)
{
    return state->x < model->home_edge;
}

double line_order(const Model *model, const State *state)
{
    (void)model;
    return state->x;
}

Nats line_profile(const Model *model, Level level, double order)
{
    return model_log_weight(model, level, &(State){.x = order});
}

void line_set_wells(Model *model, const double *peaks, const double *passes, int count)
{
    model->well_count = count;
    for (int i = 0; i < count; i++) {
        Well *well = &model->wells[i];
        well->colour = NO_COLOUR;
        well->peak.x = peaks[i];
        well->basin.low = i > 0 ? passes[i - 1] : -INFINITY;
        well->basin.high = i + 1 < count ? passes[i] : INFINITY;
        const double reach =
            CORE_REACH * fmin(peaks[i] - well->basin.low, well->basin.high - peaks[i]);
        well->core = (Interval){peaks[i] - reach, peaks[i] + reach};
        if (count == 2)
            snprintf(well->name, sizeof well->name, "%s", i ? "right" : "left");
        else
            snprintf(well->name, sizeof well->name, "well %d", (unsigned char)(i + 1));
    }
}
