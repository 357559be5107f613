/* Shapes within a cell, and the block characters that draw them. */
#ifndef METASTAB_DRAW_MOSAIC_H
#define METASTAB_DRAW_MOSAIC_H

#include <stdbool.h>
#include <stdint.h>

/* Halves, thirds, quarters and eighths of a cell's height are all whole numbers of slivers. */
enum { DOTS_ACROSS = 2, SLIVERS_DOWN = 24, SLIVERS = DOTS_ACROSS * SLIVERS_DOWN, EIGHTHS = 8 };

/* A bit for each sliver, row after row from the top left. */
typedef uint64_t Slivers;
#define WHOLE_CELL ((UINT64_C(1) << SLIVERS) - 1)

typedef struct {
    uint32_t code;
    Slivers shape; /* what it inks */
    bool inverted; /* it stands for the rest of the cell, so the two colours change places */
} BlockGlyph;

static inline int shape_size(Slivers shape)
{
    return __builtin_popcountll(shape);
}

/* Mosaics have 2, 3 or 4 rows of dots: quadrants, sextants or octants. `dots` has a bit for each,
 * row after row. */
BlockGlyph mosaic_block(unsigned dots, int rows);
BlockGlyph eighths_block(int eighths);
/* The mosaic or lower eighths most like a shape or, with `may_invert`, like the rest of the cell.
 */
BlockGlyph nearest_block(Slivers shape, int rows, bool may_invert);

#endif
