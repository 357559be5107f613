/* A typed potential V on a line or a plane: the target is exp(-βV) on a box. */
#ifndef METASTAB_MODELS_POTENTIAL_POTENTIAL_H
#define METASTAB_MODELS_POTENTIAL_POTENTIAL_H

#include "metastab/core/model_exact.h"
#include "metastab/core/move.h"

#include "models/line/line.h"

typedef struct Expression Expression;

typedef struct {
    Line line;                                     /* on a plane it is unused */
    const char *potential, *density, *typed_range; /* as typed, or NULL */
    double field, sigma;
    double scale, step; /* ℓ, and a proposal in units of it */
    int leaps;
    int axes;                  /* 1 or 2 */
    Interval range[MAX_REALS]; /* the box, which is finite */
    int home_well;             /* in a Model: S is its basin, unless S is typed */
    int order_axis;            /* likewise: the coordinate that is the order parameter */
} Potential;

static inline const Potential *potential_of(const ModelSpec *spec)
{
    return (const Potential *)spec->own;
}

/* What is borrowed lasts as memo_borrow says. Kernels hold theirs. */

/* V in x and y, with h and sigma filled in. It knows nothing of the box. */
const Expression *potential_expression(const ModelSpec *spec);
Memo *potential_hold_expression(const ModelSpec *spec);

/* V, which is +infinity outside the box and wherever there is no mass. */
double potential_value(const ModelSpec *spec, const State *state);
/* The same, with ∇V where V is finite and zeros elsewhere. */
double potential_gradient(const ModelSpec *spec, const State *state, double gradient[MAX_REALS]);
/* w = step · ℓ / √(tβ) */
double potential_step_width(const Chain *chain, Level level);

typedef enum {
    LANDMARK_WELL, /* a minimum of V; the Model may have merged it with another */
    LANDMARK_PASS, /* a maximum on a line, a saddle on a plane */
    LANDMARK_KINK, /* V or its slope jumps */
    LANDMARK_WALL, /* the mass ends: at a side of the box, or where V stops being finite */
} LandmarkKind;

typedef struct {
    LandmarkKind kind;
    State at;
    double height; /* V; at a wall, on the side that has mass */
    /* The shortest distance in which βV changes by ½; at a smooth well, 1/√(β · curvature). */
    double width;
    /* V is twice differentiable there, with ∇V = 0 and a Hessian that is not singular. Only then
     * do the eigenvalues hold, ascending. */
    bool is_regular;
    double curvature[MAX_REALS];
    double hessian[MAX_REALS][MAX_REALS];
} Landmark;

/* The basins and cores of a plane, for the model and its kernels alike. The cell of a point is
 * ⌊(x - low) · cells_per_unit⌋ on each axis, clamped, and its byte is cell[row · MAP_SIDE +
 * column]. Every cell has a well, even where there is no mass. */
enum { MAP_SIDE = 256, MAP_WELL = 0x3f, MAP_CORE = 0x40 };
typedef struct {
    double low[MAX_REALS], cells_per_unit[MAX_REALS];
    uint8_t cell[MAP_SIDE * MAP_SIDE + 3]; /* four bytes may be read at any cell */
} WellMap;

typedef struct {
    Landmark wells[MAX_WELLS], passes[MAX_WELLS]; /* those of the Model, in its order */
    double lowest;                                /* V at the deepest well */
    /* On a line: all of them in the box, ascending, from a wall to a wall. Between two neighbours V
     * is smooth and monotone, or else has no mass. */
    int landmark_count;
    Landmark *landmarks;
    WellMap *map; /* on a plane */
} Survey;

const Survey *potential_survey(const ModelSpec *spec);
Memo *potential_hold_survey(const ModelSpec *spec); /* its value is the Survey */

/* ln ∫ exp(-tβV) over the allowed states outside S, with digits of its own. */
Nats potential_log_mass_away(const Model *model, Level level);

extern const MoveType potential_metropolis_move, potential_mala_move, potential_hmc_move;
extern const ModelKernels potential_kernels;
extern const ModelExact potential_exact;

#endif
