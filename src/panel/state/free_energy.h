/* The free energy -ln ρ along the order parameter. */
#ifndef METASTAB_PANEL_FREE_ENERGY_H
#define METASTAB_PANEL_FREE_ENERGY_H

#include "metastab/core/model.h"

Nats free_energy(const Model *model, Level level, double order);
/* Wells that differ only in their colour share a place on this axis, and no pass shows. */
bool passes_are_hidden(const Model *model);
/* Where they are hidden: from the floor of the cold level's well up to the even mix. */
Nats rise_to_even_mix(const Model *model);
/* The highest rise out of a well to the pass before a deeper one; NAN with a single well. */
Nats level_barrier(const Model *model, Level level);

/* What a picture of the landscape spans: the wells, the passes and enough of the slopes beyond. */
typedef struct {
    Interval span;
    bool walled[2]; /* the states end at its low and at its high end */
    Nats ceiling;   /* above the deepest well */
} Frame;
Frame landscape_frame(const Model *model, bool with_hotter_levels);

#endif
