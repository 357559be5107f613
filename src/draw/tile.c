/* Chooses the character and the two colours that best show a tile. */
#include "tile.h"

#include <math.h>
#include <string.h>

enum { ALL_QUARTERS = 15, UPPER_HALF = 3, LOWER_HALF = 12 };

static const uint32_t quarter_blocks[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

typedef struct {
    uint32_t code;
    Ink front, back;
} Look;

static bool is_shade(int ink)
{
    return ink >= INK_DENSITY;
}

static int quarter_count(unsigned mask)
{
    static const int counts[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return counts[mask];
}

static unsigned quarters_with(const Tile *tile, int ink)
{
    unsigned mask = 0;
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        mask |= (unsigned)(tile->quarter[quarter] == ink) << quarter;
    return mask;
}

/* The commonest ink of some quarters; but the mean of shades, which differ little. */
static Ink typical_ink(const Tile *tile, unsigned mask)
{
    int best = INK_NONE, most = 0, shades = 0, sum = 0;
    for (int quarter = 0; quarter < QUARTERS; quarter++) {
        const int ink = tile->quarter[quarter];
        if (!(mask >> quarter & 1))
            continue;
        const int count = quarter_count(quarters_with(tile, ink) & mask);
        if (count == quarter_count(mask))
            return (Ink)(ink == INK_NONE ? tile->paper : ink);
        if (count > most) {
            most = count;
            best = ink;
        }
        shades += is_shade(ink);
        sum += is_shade(ink) ? ink : 0;
    }
    if (shades && 2 * shades >= quarter_count(mask))
        best = (sum + shades / 2) / shades;
    return (Ink)(best == INK_NONE ? tile->paper : best);
}

static Look coloured_area(const Tile *tile)
{
    const unsigned painted = ALL_QUARTERS & ~quarters_with(tile, INK_NONE);
    unsigned front = painted;
    if (painted == ALL_QUARTERS) {
        front = is_shade(tile->quarter[0]) ? LOWER_HALF
                                           : quarters_with(tile, typical_ink(tile, ALL_QUARTERS));
    }
    const Ink ink = typical_ink(tile, front), back = typical_ink(tile, ALL_QUARTERS & ~front);
    if (front == ALL_QUARTERS || ink == back)
        return (Look){' ', ink, ink};
    return (Look){quarter_blocks[front], ink, back};
}

static uint32_t well_texture(int offset, const Palette *palette, bool ascii)
{
    const int well = offset / WELL_TONES, tone = offset % WELL_TONES;
    if (tone + 1 < WELL_TONES)
        return (ascii ? U" :+" : palette->colourless ? U" ░░" : U" ░▒")[tone];
    return ascii ? U"#%&$#%&$"[well] : palette->colourless ? U"█▒▓▚▞▒▓▚"[well] : U'█';
}

/* The character that stands for a full cell of an ink. */
static uint32_t texture_of(Ink ink, const Palette *palette, bool ascii)
{
    if (ink < INK_TEXT)
        return ink != INK_FAINT ? ' ' : ascii ? '.' : U'░';
    if (ink >= INK_WELL && ink < INK_DENSITY)
        return well_texture((int)ink - INK_WELL, palette, ascii);
    if (ink >= INK_DENSITY && ink < INK_SIGNED)
        return (ascii ? U".:-=+*#@" : U"·░░▒▒▓▓█")[(ink - INK_DENSITY) * 8 / DENSITY_SHADES];
    if (ink >= INK_SIGNED && ink < INK_HEAT)
        return (ascii ? U"%=-.+*#"
                      : U"≡=-·+▒█")[(2 * (ink - INK_SIGNED) + 1) * 7 / (2 * SIGNED_SHADES)];
    return ascii ? '#' : U'█';
}

/* A sparse character in a faint shade would not show at all. */
static Ink texture_ink(Ink ink)
{
    if (ink >= INK_DENSITY && ink < INK_DENSITY + DENSITY_SHADES / 3)
        return INK_DENSITY + DENSITY_SHADES / 3;
    return ink >= INK_WELL && ink < INK_DENSITY ? ink_well(((int)ink - INK_WELL) / WELL_TONES)
                                                : ink;
}

static Look textured_area(const Tile *tile, const Palette *palette, bool ascii)
{
    unsigned painted = 0;
    for (int quarter = 0; quarter < QUARTERS; quarter++)
        painted |= (unsigned)(texture_of(tile->quarter[quarter], palette, ascii) != ' ') << quarter;
    if (!painted)
        return (Look){' ', tile->paper, tile->paper};
    const Ink ink = typical_ink(tile, painted);
    const uint32_t texture = texture_of(ink, palette, ascii);
    if (texture == U'█')
        return (Look){quarter_blocks[painted], ink, tile->paper};
    return (Look){quarter_count(painted) >= 2 ? texture : ' ', texture_ink(ink), tile->paper};
}

static unsigned quarters_of_dots(uint32_t dots)
{
    const unsigned merged = dots | dots >> DOTS_ACROSS;
    return (merged & UPPER_HALF) | (merged >> DOTS_ACROSS & LOWER_HALF);
}

static uint32_t braille_of_dots(uint32_t dots)
{
    static const uint8_t braille_bit[] = {0, 3, 1, 4, 2, 5, 6, 7};
    uint32_t code = 0x2800;
    for (int dot = 0; dot < LENGTH(braille_bit); dot++)
        code |= (dots >> dot & 1) << braille_bit[dot];
    return code;
}

static uint32_t ascii_of_dots(uint32_t dots)
{
    const int top = __builtin_ctz(dots) / DOTS_ACROSS;
    const int bottom = (31 - __builtin_clz(dots)) / DOTS_ACROSS;
    if (bottom - top < 2)
        return (uint32_t) "''--.._"[top + bottom];
    const unsigned first = dots >> top * DOTS_ACROSS & 3, last = dots >> bottom * DOTS_ACROSS & 3;
    return first == 1 && last == 2 ? '\\' : first == 2 && last == 1 ? '/' : '|';
}

/* Also gives the quarters that the figure hides. */
static uint32_t figure_code(const Tile *tile, Glyphs glyphs, unsigned *hidden)
{
    static const uint32_t links[] = U"─│─╰││╭├─╯─┴╮┤┬┼", columns[] = U" ▁▂▃▄▅▆▇█",
                          beams[] = U" ▏▎▍▌▋▊▉█";
    switch ((Figure)tile->figure) {
    case FIGURE_DOTS:
        if (glyphs != GLYPHS_BLOCKS)
            return (glyphs == GLYPHS_ASCII ? ascii_of_dots : braille_of_dots)(tile->detail);
        *hidden = quarters_of_dots(tile->detail);
        return quarter_blocks[*hidden];
    case FIGURE_LINKS:
        return links[tile->detail];
    case FIGURE_COLUMN:
        *hidden = LOWER_HALF;
        return columns[tile->detail];
    case FIGURE_BEAM:
        return beams[tile->detail];
    case FIGURE_SPILL:
        return glyphs == GLYPHS_ASCII ? ' ' : 0;
    default:
        return tile->detail;
    }
}

static Look look_of(const Tile *tile, const Palette *palette, Glyphs glyphs)
{
    const bool ascii = glyphs == GLYPHS_ASCII, textured = ascii || palette->textured;
    if (tile->figure == FIGURE_NONE)
        return textured ? textured_area(tile, palette, ascii) : coloured_area(tile);
    unsigned hidden = 0;
    uint32_t code = figure_code(tile, glyphs, &hidden);
    if (textured && (tile->figure == FIGURE_COLUMN || tile->figure == FIGURE_BEAM)) {
        const uint32_t texture = texture_of(tile->ink, palette, ascii);
        if (texture != U'█' && tile->detail >= EIGHTHS / 2)
            code = texture;
        else if (texture == ' ' || (ascii && tile->figure == FIGURE_BEAM))
            code = ' ';
    }
    const bool plain = textured || quarters_with(tile, INK_NONE) == ALL_QUARTERS;
    return (Look){code, tile->ink, plain ? tile->paper : typical_ink(tile, ALL_QUARTERS & ~hidden)};
}

/* A thin figure that would be lost in the area beneath it takes the ink that stands out most. */
static Ink legible_ink(const Tile *tile, const Palette *palette, Look look)
{
    const float *lightness = palette->lightness, back = lightness[look.back];
    const bool thin = tile->figure == FIGURE_CHARACTER || tile->figure == FIGURE_LINKS;
    if (!thin || look.back < INK_TEXT || tile->style & TEXT_INVERSE ||
        fabsf(lightness[look.front] - back) > 0.3F)
        return look.front;
    return fabsf(lightness[INK_BACKGROUND] - back) > fabsf(lightness[INK_TEXT] - back)
               ? INK_BACKGROUND
               : INK_TEXT;
}

/* Many fonts stop short of the top of a cell, and a background does not. */
static Look without_seam(Look look)
{
    for (unsigned mask = UPPER_HALF; mask <= ALL_QUARTERS; mask += UPPER_HALF + 1)
        if (look.code == quarter_blocks[mask])
            return (Look){quarter_blocks[ALL_QUARTERS & ~mask], look.back, look.front};
    return look;
}

Cell tile_cell(const Tile *tile, const Palette *palette, Glyphs glyphs)
{
    /* It is like no other blank, so that curses wipes a picture when it goes. */
    const CellColour ground = palette->colour[INK_BACKGROUND];
    if (tile->figure == FIGURE_PICTURE)
        return (Cell){' ', ground, ground, CELL_PICTURE | CELL_BOLD, {0}};
    Look look = look_of(tile, palette, glyphs);
    look.front = legible_ink(tile, palette, look);
    if (!palette->textured && glyphs != GLYPHS_ASCII)
        look = without_seam(look);
    Cell cell = {glyphs == GLYPHS_ASCII ? ascii_likeness(look.code) : look.code,
                 palette->colour[look.front],
                 palette->colour[look.back],
                 0,
                 {0}};
    if (tile->figure == FIGURE_CHARACTER && glyphs != GLYPHS_ASCII)
        memcpy(cell.marks, tile->marks, sizeof cell.marks);
    const unsigned style = tile->figure == FIGURE_NONE ? 0 : tile->style;
    if (style & TEXT_BOLD)
        cell.attributes |= CELL_BOLD;
    if (style & TEXT_INVERSE) {
        cell.attributes |= CELL_REVERSE;
        cell.background = palette->colour[INK_BACKGROUND];
    } else if (cell.code == ' ' && !*cell.marks) {
        /* One look for all blank cells saves colour changes on the wire. */
        cell.foreground = palette->colour[INK_TEXT];
        cell.attributes = 0;
    }
    return cell;
}
