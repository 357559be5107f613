/* What pictures are made of, in the order of the setting's choices. */
#ifndef METASTAB_BASE_GLYPHS_H
#define METASTAB_BASE_GLYPHS_H

/* A grid draws the last three as blocks: the front end turns them into what the terminal has. */
typedef enum {
    GLYPHS_BLOCKS,
    GLYPHS_SEXTANTS,
    GLYPHS_OCTANTS,
    GLYPHS_BRAILLE,
    GLYPHS_ASCII,
    GLYPHS_AUTO,
    GLYPHS_SIXEL,
    GLYPHS_KITTY,
    GLYPHS_COUNT
} Glyphs;

#endif
