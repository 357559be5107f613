/* The exact answers of a Metropolis chain on any density on the real line, by cutting it in cells.
 *
 * Only the flows know the proposal, which is the move's. They assume that it is symmetric: in
 * cell_flow's min(ρ(x), ρ(y)), and where a jump is bounded by its length to leave it out. One with
 * a drift needs both with ρ(x) q(x, y) in place of ρ(x). The rest needs only detailed balance, and
 * the proposal's width as a length. */
#ifndef METASTAB_MODELS_LINE_CELLS_H
#define METASTAB_MODELS_LINE_CELLS_H

#include "metastab/core/model_exact.h"

#include "line.h"

enum {
    CELL_NODES = 3,
    MAX_JUMPS = MAX_COMPONENTS * (MAX_COMPONENTS - 1),
    MAX_TURNS = 4 + 2 * MAX_WELLS + MAX_JUMPS
};

#define NEGLIGIBLE_FLOW 25.0 /* nats below another way across */

/* What the cells need to know of a density besides its wells. Widths are those at tβ = 1. */
typedef struct {
    int bumps; /* its tails fall at least like those of Gaussians here, which ascend */
    const double *centre, *width;
    double narrowest, widest;
    int jumps; /* of the volume */
    double jump[MAX_JUMPS];
} LineOutline;

/* One level of the chain. */
typedef struct {
    const Model *model;
    Level level;
    double width; /* of a proposal */
    double heat;  /* 1/√(tβ), by which the peaks widen */
} LineWalk;

/* A stretch on which the level's density is smooth and monotone, with its Gauss nodes. */
typedef struct {
    Interval span;
    Nats at_low, at_high, log_mass;
    double x[CELL_NODES];
    Probability share[CELL_NODES]; /* of the mass */
} LineCell;

LineWalk walk_on(const Chain *chain, int level);
Nats walk_log_density(const LineWalk *walk, double x);
/* The places that cut a range into such stretches, with the rim of S and the range's own ends:
 * ascending and distinct. Returns how many. */
int walk_turns(const Model *model, const LineOutline *outline, Interval range,
               double turns[MAX_TURNS]);

LineCell cell_on(const LineWalk *walk, Interval span);
/* ln ∫∫ φ(y - x) min(ρ(x), ρ(y)) over two cells, which must be narrow beside the proposal and the
 * density's slope. */
Nats cell_flow(const LineWalk *walk, const LineCell *a, const LineCell *b);

typedef enum { CELL_UNUSED, CELL_LEADS, CELL_FOLLOWS } CellRole;

/* Where the line is cut. A hotter level needs fewer cuts, and joins cells up. */
typedef struct {
    int count, start;
    double *edge;   /* count + 1 of them */
    CellRole *role; /* by level, then cell; one that follows is joined to the one before */
} CellLayout;

/* As finely as is affordable; false if even the coarsest needs too many cells. The caller frees
 * both arrays. */
bool cells_lay_out(CellLayout *layout, const Chain *chain, const LineOutline *outline);

/* For a ModelExact. The flow is cell_flow from all of S to all the rest, however deep the wells. */
Sites *line_cells(const Chain *chain, LineOutline outline, int pieces);
Nats line_flow_from_home(LineWalk walk, LineOutline outline, Nats so_far, const Cancel *cancel);

#endif
