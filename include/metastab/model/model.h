/* A model is an energy and a volume. Level laws are ρ(x) ∝ exp(t βH(x)) V(x)^-d. */
#ifndef METASTAB_MODEL_MODEL_H
#define METASTAB_MODEL_MODEL_H

#include "metastab/model/spec.h"

/* Spins use the counts; the valley and the mixture use x. */
typedef struct {
    int count[MAX_COLOURS];
    double x;
} State;

typedef struct {
    double t, d;
} Level;
#define COLD_LEVEL ((Level){1, 0})

typedef struct {
    double low, high;
} Interval;

enum { NO_WELL = -1, NO_COLOUR = -1 };

/* The intervals run along the well's own coordinate: x, or for spins c_k/n of its colour (the
 * largest c_k/n for the disordered well). */
typedef struct {
    char name[16];
    int colour; /* the spin colour that leads, or NO_COLOUR */
    State peak;
    Interval core;
    Interval basin; /* low excluded, high included */
    int rim;        /* an ordered well's basin has more spins of its colour than this */
} Well;

typedef enum {
    SPACE_COUNTS,   /* q counts that sum to n */
    SPACE_INTEGERS, /* x in [-left, right] */
    SPACE_REALS,
} Space;

typedef struct ModelType ModelType;

/* Plain data. Ising is held as Potts with q = 2: colour 0 is minus and colour 1 plus. */
typedef struct {
    const ModelType *type;
    ModelSpec spec; /* as the user gave it */
    /* Spins: βH = coupling · (Σ c²/(2n) + Σ field·c) + energy_shift. */
    double coupling, field[MAX_COLOURS];
    Nats energy_shift;
    /* The mixture: a component's log term is log_height - (x - mean)² / (2σ²). */
    Nats log_height[MAX_COMPONENTS], log_sigma[MAX_COMPONENTS];
    /* Whatever is held in floats measures x from `centre` in this `unit`, so that shifting or
     * stretching a target changes no result. */
    double centre, unit;
    State start;
    bool starts_home;     /* where it is false, the quantities of S are undefined */
    bool constant_volume; /* so dampening changes nothing */
    double home_edge;     /* on a line, S is x < home_edge */
    Interval order_range; /* what a picture of the order parameter spans */
    int well_count;
    Well wells[MAX_WELLS];
} Model;

/* The sets whose mass has a closed sum. A well's basin is REGION_WELL + its index. */
typedef enum { REGION_ALL, REGION_HOME, REGION_WELL } Region;

struct ModelType {
    const char *title;      /* "Potts" */
    const char *order_name; /* "largest share" */
    Space space;
    void (*init)(Model *model);
    Nats (*energy)(const Model *model, const State *state); /* βH */
    Nats (*log_volume)(const Model *model, const State *state);
    bool (*is_home)(const Model *model, const State *state);
    double (*order)(const Model *model, const State *state);
    /* The log weight of the states along the order parameter, between lattice points too. */
    Nats (*profile)(const Model *model, Level level, double order);
    /* ln Σ model_log_weight over the allowed states of a region; NAN where that is out of reach. */
    Nats (*log_mass)(const Model *model, Level level, int region);
    /* The same on the cold level, over the states whose order parameter is below a value. */
    Nats (*log_mass_below)(const Model *model, double order);
};

void model_init(Model *model, const ModelSpec *spec);

/* The unnormalised law of a state. Counts stand for V configurations each, so for spins it is
 * t βH + (1 - d) ln V; on a line it is t βH - d ln V. */
Nats model_log_weight(const Model *model, Level level, const State *state);
/* Whether the restriction admits the state. */
bool model_allows(const Model *model, const State *state);
/* The well whose basin, or core, holds the state; or NO_WELL. */
int model_basin(const Model *model, const State *state);
int model_core(const Model *model, const State *state);
/* Of each basin; NAN where that is out of reach. */
void model_well_masses(const Model *model, Level level, Probability mass[MAX_WELLS]);
/* The nearest thing in `model` to a state of `from`: counts are rescaled, and the start stands in
 * for what does not carry over. */
State model_adopt(const Model *model, const Model *from, const State *state);

/* How many states there are, ignoring any restriction; infinite for the mixture. */
double model_state_count(const Model *model);
/* Lists a finite model's states, ignoring any restriction: begin with model_first_state and call
 * model_next_state until it returns false. */
State model_first_state(const Model *model);
bool model_next_state(const Model *model, State *state);

#endif
