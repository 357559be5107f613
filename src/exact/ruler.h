/* Where the real line is cut into cells. A hotter level needs fewer cuts, and joins cells up. */
#ifndef METASTAB_EXACT_RULER_H
#define METASTAB_EXACT_RULER_H

#include "jumps.h"

typedef enum { CELL_UNUSED, CELL_LEADS, CELL_FOLLOWS } CellRole;

typedef struct {
    int count, start;
    double *edge;   /* count + 1 of them */
    CellRole *role; /* by level, then cell; one that follows is joined to the one before */
} CellLayout;

/* As finely as is affordable. False if even the coarsest needs too many cells. */
bool ruler_lay(CellLayout *ruler, const Chain *chain);
void ruler_release(CellLayout *ruler);

#endif
