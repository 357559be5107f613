/* What the models share whose state is one number, x. */
#ifndef METASTAB_MODELS_LINE_LINE_H
#define METASTAB_MODELS_LINE_LINE_H

#include "metastab/core/kernel.h"

#include <math.h>

enum { MAX_HOME_PARTS = 32 };

/* Disjoint intervals that ascend. Each holds its low end and not its high one. */
typedef struct {
    int count;
    Interval part[MAX_HOME_PARTS + 1];
} LineSet;

/* Such a model's own struct begins with this, */
typedef struct {
    Interval walls; /* the first state and the last, which may be infinite */
    LineSet home;   /* S, which may reach past the walls */
    Nats blur;      /* by which rounding may put the energy off */
} Line;

/* and its own constants with this, in the kernels' unit. */
typedef struct {
    float low_wall, high_wall; /* a proposal must lie from the one up to the other, */
    bool kept_home;            /* and in S, where the walls cannot say so */
    int home_edges;            /* S is where an odd number of them lie above x */
    float home_edge[2 * MAX_HOME_PARTS];
    float core_low[MAX_WELLS], core_high[MAX_WELLS];
    float basin_low[MAX_WELLS], first_tick, ticks_per_unit, last_tick;
    /* By the number of the last core. */
    float left_neighbour[MAX_WELLS + 32], right_neighbour[MAX_WELLS + 32];
} LineConstants;

#define WHOLE_LINE ((Interval){-INFINITY, INFINITY})

static inline const Line *line_of(const ModelSpec *spec)
{
    return (const Line *)spec->own;
}

/* For `resolve` or `init`, which must set both the walls and S. */
void line_set_walls(ModelSpec *spec, Interval walls);
void line_set_home(ModelSpec *spec, Interval home);
/* Makes S what the setting `home` says, if that is typed. A condition in x is followed to the last
 * digit over a finite span, and is taken not to change beyond it. */
bool line_read_home(ModelSpec *spec, Interval within, Error *error);
/* Makes S the basin that holds a state, once the wells are set. */
void line_set_home_basin(Model *model, const State *state);
/* Sets the wells from their peaks and the passes between them. */
void line_set_wells(Model *model, const double *peaks, const double *passes, int count);

/* The parts of a span that lie between the walls and that the restriction admits; those of them in
 * S; and those outside S. */
LineSet line_allowed(const Model *model, Interval span);
LineSet line_home(const Model *model, Interval span);
LineSet line_away(const Model *model, Interval span);
/* The sum over a set's parts. With line_allowed it makes a `log_mass_within`. */
typedef Nats LineIntegral(const Model *model, Level level, Interval span);
Nats line_log_sum(const Model *model, Level level, LineSet set, LineIntegral *integral);

/* A `place` for an x that must lie in a range. */
bool line_place(Interval range, const double *values, int count, State *state, Error *error);
/* A kernel's Form must have a `size` of at least the number of wells. */
void line_fill_constants(KernelConstants *constants, const Model *model);
/* The part of that which an order parameter along any real coordinate needs. */
void line_fill_ticks(LineConstants *line, const Model *model, int axis);

bool line_is_home(const Model *model, const State *state);
int line_basin(const Model *model, const State *state);
int line_core(const Model *model, const State *state);
double line_order(const Model *model, const State *state);
Nats line_profile(const Model *model, Level level, double order);
Nats line_log_mass(const Model *model, Level level, int region);
Nats line_log_mass_away(const Model *model, Level level);
Nats line_log_mass_below(const Model *model, double order);
DECLARE_KERNELS(CensusKernel, line_census);

/* For a ModelType that has `log_mass_within`. */
#define LINE_REGION_METHODS                                                                        \
    .is_home = line_is_home, .basin = line_basin, .core = line_core, .order = line_order,          \
    .log_mass = line_log_mass, .log_mass_below = line_log_mass_below
#define LINE_METHODS LINE_REGION_METHODS, .profile = line_profile

/* And for one whose states are the whole numbers in its order_range. */
bool integers_read_home(ModelSpec *spec, Error *error);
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
