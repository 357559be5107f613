#include "mosaic.h"

enum { FIRST_SEXTANT = 0x1FB00, FIRST_OCTANT = 0x1CD00 };

typedef struct {
    uint8_t dots;
    uint32_t code;
} Namesake;

/* Unicode numbers the mosaics in order of their dots, but skips those that it has elsewhere. */
static const Namesake sextant_namesakes[] = {
    {0x00, U' '}, {0x15, U'▌'}, {0x2A, U'▐'}, {0x3F, U'█'}};
static const Namesake octant_namesakes[] = {
    {0x00, U' '}, {0x01, 0x1CEA8}, {0x02, 0x1CEAB}, {0x03, 0x1FB82}, {0x05, U'▘'},    {0x0A, U'▝'},
    {0x0F, U'▀'}, {0x14, 0x1FBE6}, {0x28, 0x1FBE7}, {0x3F, 0x1FB85}, {0x40, 0x1CEA3}, {0x50, U'▖'},
    {0x55, U'▌'}, {0x5A, U'▞'},    {0x5F, U'▛'},    {0x80, 0x1CEA0}, {0xA0, U'▗'},    {0xA5, U'▚'},
    {0xAA, U'▐'}, {0xAF, U'▜'},    {0xC0, U'▂'},    {0xF0, U'▄'},    {0xF5, U'▙'},    {0xFA, U'▟'},
    {0xFC, U'▆'}, {0xFF, U'█'}};

/* The last namesake is the full block, so the search ends. */
static uint32_t numbered_code(unsigned dots, uint32_t first, const Namesake *namesakes)
{
    unsigned skipped = 0;
    while (namesakes[skipped].dots < dots)
        skipped++;
    return namesakes[skipped].dots == dots ? namesakes[skipped].code : first + dots - skipped;
}

static Slivers dot_shape(int dot, int rows)
{
    const int bits = SLIVERS / rows;
    const Slivers left_column = WHOLE_CELL / 3;
    return left_column >> (SLIVERS - bits) << (dot / DOTS_ACROSS * bits + dot % DOTS_ACROSS);
}

BlockGlyph mosaic_block(unsigned dots, int rows)
{
    BlockGlyph block = {.code = rows == 2 ? U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"[dots]
                                : rows == 3 ? numbered_code(dots, FIRST_SEXTANT, sextant_namesakes)
                                            : numbered_code(dots, FIRST_OCTANT, octant_namesakes)};
    for (int dot = 0; dot < DOTS_ACROSS * rows; dot++)
        block.shape |= dots >> dot & 1 ? dot_shape(dot, rows) : 0;
    return block;
}

BlockGlyph eighths_block(int eighths)
{
    return (BlockGlyph){.code = U" ▁▂▃▄▅▆▇█"[eighths],
                        .shape = WHOLE_CELL & ~(WHOLE_CELL >> eighths * (SLIVERS / EIGHTHS))};
}

static BlockGlyph nearest_mosaic(Slivers shape, int rows)
{
    unsigned dots = 0;
    for (int dot = 0; dot < DOTS_ACROSS * rows; dot++)
        dots |= (unsigned)(shape_size(shape & dot_shape(dot, rows)) >= SLIVERS_DOWN / rows / 2)
                << dot;
    return mosaic_block(dots, rows);
}

static int misfit(BlockGlyph block, Slivers shape)
{
    return shape_size(block.shape ^ shape);
}

BlockGlyph nearest_block(Slivers shape, int rows, bool may_invert)
{
    /* Many fonts stop short of the top of a cell, and a background does not. So the character inks
     * whichever part lies lower. */
    const Slivers lower = eighths_block(EIGHTHS / 2).shape;
    const bool inverted =
        may_invert && ((shape & 3) == 3 || ((shape & 3) != 0 && shape_size(shape & lower) <
                                                                    shape_size(shape & ~lower)));
    const Slivers inked = inverted ? WHOLE_CELL & ~shape : shape;
    const int per_eighth = SLIVERS / EIGHTHS;
    const BlockGlyph level = eighths_block((shape_size(inked) + per_eighth / 2) / per_eighth);
    BlockGlyph best = nearest_mosaic(inked, rows);
    const BlockGlyph coarse = nearest_mosaic(inked, 2);
    if (misfit(coarse, inked) < misfit(best, inked))
        best = coarse;
    /* On a gentle slope a mosaic that fits only a little better would leave a notch. So would a
     * level top, where the edge goes on into the cell above or below. */
    const bool rests_on_floor = (inked << DOTS_ACROSS & WHOLE_CELL & ~inked) == 0;
    const bool goes_on = inked & 3 || inked >> (SLIVERS - DOTS_ACROSS) != 3;
    const int allowance = goes_on ? 0 : rests_on_floor ? 2 : 1;
    if (misfit(level, inked) <= allowance * misfit(best, inked))
        best = level;
    best.inverted = inverted;
    return best;
}
