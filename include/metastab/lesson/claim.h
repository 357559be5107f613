/* A lesson's claim: comparisons of formulas in what the chains did and in the exact answers. */
#ifndef METASTAB_LESSON_CLAIM_H
#define METASTAB_LESSON_CLAIM_H

#include "metastab/scene/scene.h"

enum { CLAIM_BYTES = 200 };

typedef struct {
    int line;
    int chain;   /* of the figures that name none */
    Steps after; /* the work of each walker since the page was turned */
    char text[CLAIM_BYTES];
} Claim;

/* Checks its names and its form. */
bool claim_read(Claim *claim, const char *text, const Scene *scene, Error *error);
/* `figures` gets the value of each name, and why the claim could not be judged if it could not. */
bool claim_holds(const Claim *claim, const Scene *scene, const Snapshot *snapshot, char *figures,
                 size_t size);

/* What a claim can name. */
typedef struct {
    const Scene *scene;
    const ChainSnapshot *chain; /* NULL to check the name alone */
    int chain_index;
    const char *argument; /* what stands in brackets after the name, or "" */
} ClaimSubject;

/* NAN for a figure that has no value. */
bool claim_figure(const char *name, const ClaimSubject *subject, double *value, Error *error);

#endif
