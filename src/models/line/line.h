/* What the models share whose state is one number, x. */
#ifndef METASTAB_MODELS_LINE_LINE_H
#define METASTAB_MODELS_LINE_LINE_H

#include "metastab/core/kernel.h"

/* Such a model's own struct begins with this, */
typedef struct {
    double home_edge; /* S is x < home_edge */
} Line;

/* and its own constants with this, in the kernels' unit. */
typedef struct {
    float wall; /* a proposal must lie below it */
    float home_edge, core_low[MAX_WELLS], core_high[MAX_WELLS];
    float basin_low[MAX_WELLS], first_tick, ticks_per_unit, last_tick;
    /* By the number of the last core. */
    float left_neighbour[MAX_WELLS + 32], right_neighbour[MAX_WELLS + 32];
} LineConstants;

static inline double line_home_edge(const Model *model)
{
    return ((const Line *)model->spec.own)->home_edge;
}

/* Sets the wells from their peaks and the passes between them. */
void line_set_wells(Model *model, const double *peaks, const double *passes, int count);
/* What a region covers, the restriction applied. */
Interval line_region(const Model *model, int region);
/* A `place` for an x that must lie in a range. */
bool line_place(Interval range, const double *values, int count, State *state, Error *error);
/* `wall` is just past the last state. */
void line_fill_constants(KernelConstants *constants, const Model *model, float wall);

bool line_is_home(const Model *model, const State *state);
int line_basin(const Model *model, const State *state);
int line_core(const Model *model, const State *state);
double line_order(const Model *model, const State *state);
Nats line_profile(const Model *model, Level level, double order);
Nats line_log_mass(const Model *model, Level level, int region);
Nats line_log_mass_below(const Model *model, double order);
DECLARE_KERNELS(CensusKernel, line_census);

/* For a ModelType that has `log_mass_within`. */
#define LINE_METHODS                                                                               \
    .is_home = line_is_home, .basin = line_basin, .core = line_core, .order = line_order,          \
    .profile = line_profile, .log_mass = line_log_mass, .log_mass_below = line_log_mass_below

/* And for one whose states are the whole numbers in its order_range. */
State integers_state_at(const Model *model, double order);
bool integers_place(const Model *model, const double *values, int count, State *state,
                    Error *error);
bool integers_adopt(const Model *model, const Model *from, State *state);
State integers_first_state(const Model *model);
bool integers_next_state(const Model *model, State *state);
#define INTEGER_METHODS                                                                            \
    .state_at = integers_state_at, .place = integers_place, .adopt = integers_adopt,               \
    .first_state = integers_first_state, .next_state = integers_next_state

#endif
