/* Which minima count as wells. As water rises, the ponds about them meet at cols, and of two that
 * meet the shallower ends (Edelsbrunner, Letscher and Zomorodian's persistence). */
#ifndef METASTAB_MODELS_POTENTIAL_SURVEY_PONDS_H
#define METASTAB_MODELS_POTENTIAL_SURVEY_PONDS_H

#include "ground.h"

#define MASSLESS_HEIGHT 30.0 /* nats above the deepest well */
enum { FEW_WELLS = 6 };

typedef struct {
    double floor;
    double depth; /* from its floor to the col where it ends; infinite for the deepest */
    bool kept;
    int owner; /* the kept pond that it belongs to */
} Pond;

typedef struct {
    int pond[2];
    double height;
    int place; /* for the caller */
} Col;

/* The cols must join all the ponds. */
typedef struct {
    Pond *pond;
    Col *col;
    int count, col_count;
} Ponds;

/* With room for so many of each, but none yet. */
Ponds ponds_new(int room);
void ponds_free(Ponds *ponds);

/* Sets the depths, and sorts the cols by height. */
void ponds_fill(Ponds *ponds);
double ponds_lowest(const Ponds *ponds); /* of the kept floors */
void ponds_keep_with_mass(Ponds *ponds, double beta);
/* Where more than so many are kept, gives up those that have no mass and then the shallowest. */
void ponds_limit(Ponds *ponds, double beta, int most);
/* Sets the owners, and leaves only the cols that join the kept ponds, as a tree of those. */
void ponds_merge(Ponds *ponds);

/* The root of an item in a forest of parents, which it flattens on the way. */
int forest_root(int *parent, int item);

#endif
