/* A typed potential V on a line or a plane: the target is exp(-βV) on a box. */
#ifndef METASTAB_MODELS_POTENTIAL_POTENTIAL_H
#define METASTAB_MODELS_POTENTIAL_POTENTIAL_H

#include "metastab/core/model_exact.h"
#include "metastab/core/move.h"
#include "metastab/expression/expression.h"

#include "models/line/line.h"

typedef struct {
    Line line;                                     /* on a plane it is unused */
    const char *potential, *density, *typed_range; /* as typed, or NULL */
    const char *formula;                           /* one of them, or a ready-made's */
    bool has_field, has_sigma;                     /* it mentions h, and sigma */
    double field, sigma;
    double scale, step; /* ℓ, and a proposal in units of it */
    int leaps;
    int axes;                  /* 1 or 2 */
    Interval box[MAX_REALS];   /* the range as far as it is typed; an open side is very far off */
    Interval range[MAX_REALS]; /* with those sides found too */
    int home_well;             /* in a Model: S is its basin, unless S is typed */
    int order_axis;            /* likewise: the coordinate that is the order parameter */
} Potential;

static inline const Potential *potential_of(const ModelSpec *spec)
{
    return (const Potential *)spec->own;
}

static inline bool lies_on_plane(const Model *model)
{
    return model->spec.reals == 2;
}

/* What is borrowed lasts as memo_borrow says. Kernels hold theirs. */

/* V in x and y, with h and sigma filled in. It knows nothing of the box. */
const Expression *potential_expression(const ModelSpec *spec);

/* V, which is +infinity outside the box and wherever there is no mass. */
double potential_value(const ModelSpec *spec, const State *state);
/* The same, with ∇V where V is finite and zeros elsewhere. */
double potential_gradient(const ModelSpec *spec, const State *state, double gradient[MAX_REALS]);
/* w = step · ℓ / √(tβ) */
double potential_step_width(const Chain *chain, Level level);

/* A well, or a pass: a maximum on a line, and a saddle on a plane. */
typedef struct {
    State at;
    double height; /* V */
    /* 1/√(β · the largest curvature) where it is regular. At any other well, how far the mass
     * reaches; at any other pass, 0. */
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

typedef struct LineMass LineMass;
typedef struct PlaneMass PlaneMass;

typedef struct {
    Error *refusal; /* of a target with no law, whose Survey holds nothing else; or NULL */
    int well_count;
    Landmark wells[MAX_WELLS], passes[MAX_WELLS]; /* those of the Model, in its order */
    int joins[MAX_WELLS][2];                      /* the wells at each pass */
    bool is_neck[MAX_WELLS];                      /* the pass is narrow, rather than high */
    double lowest;                                /* V at the deepest well */
    double scale;                                 /* the usual ℓ */
    Nats blur;                                    /* the most rounding of βV at a well */
    double least_t; /* on a hotter level the mass is far from the wells */
    Interval range[MAX_REALS], frame[MAX_REALS]; /* the box, and what a picture shows of it */
    int order_axis;

    /* Where an integral should be cut. On a line: the place and height of each turn, kink, jump and
     * wall in the box. On a plane: the minima, and the passes that are not regular. */
    int landmark_count;
    Landmark *landmarks;
    LineMass *line_mass;

    WellMap *map; /* on a plane */
    PlaneMass *plane_mass;
} Survey;

static inline int map_cell(const WellMap *map, const State *state)
{
    int cell = 0;
    for (int k = MAX_REALS; k-- > 0;) {
        const double along = (state->real[k] - map->low[k]) * map->cells_per_unit[k];
        cell = cell * MAP_SIDE + (along > 0 ? along < MAP_SIDE ? (int)along : MAP_SIDE - 1 : 0);
    }
    return cell;
}

const Survey *potential_survey(const ModelSpec *spec);
Memo *potential_hold_survey(const ModelSpec *spec); /* its value is the Survey */

/* ln ∫ exp(-tβV) over the allowed states outside S, with digits of its own. */
Nats potential_log_mass_away(const Model *model, Level level);

extern const Setting potential_settings[];
extern const OtherNames potential_other_names[];
/* Checks the formula, and notes its axes and what it mentions. */
bool potential_read_formula(Potential *potential, Error *error);
bool potential_resolve(Spec *spec, Error *error);

extern const MoveType potential_metropolis_move, potential_mala_move, potential_hmc_move;
extern const ModelKernels potential_kernels;
extern const ModelExact potential_exact;

#endif
