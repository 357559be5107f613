/* Chooses the character and the two colours that best show a tile. */
#include "tile.h"

#include <math.h>
#include <string.h>

enum { MOST_PATCHES = 12, BRAILLE_ROWS = 4 };

typedef struct {
    uint32_t code;
    Ink front, back;
} Look;

/* The part of a tile that each of its inks covers. */
typedef struct {
    int count;
    Ink ink[MOST_PATCHES];
    Slivers shape[MOST_PATCHES];
} Patches;

int area_rows(Glyphs glyphs)
{
    return glyphs == GLYPHS_OCTANTS ? 4 : glyphs == GLYPHS_SEXTANTS ? 3 : 2;
}

int line_rows(Glyphs glyphs)
{
    return glyphs == GLYPHS_BRAILLE || glyphs == GLYPHS_ASCII ? BRAILLE_ROWS : area_rows(glyphs);
}

static Ink sliver_ink(const Tile *tile, int sliver)
{
    return (Ink)(tile->sliver[sliver] == INK_NONE ? tile->paper : tile->sliver[sliver]);
}

static Patches patches_of(const Tile *tile)
{
    if (memcmp(tile->sliver, tile->sliver + 1, SLIVERS - 1) == 0)
        return (Patches){1, {sliver_ink(tile, 0)}, {WHOLE_CELL}};
    Patches patches = {0};
    int patch_of[DOTS_ACROSS] = {0};
    for (int sliver = 0; sliver < SLIVERS; sliver++) {
        int *patch = &patch_of[sliver % DOTS_ACROSS];
        if (sliver < DOTS_ACROSS || tile->sliver[sliver] != tile->sliver[sliver - DOTS_ACROSS]) {
            const Ink ink = sliver_ink(tile, sliver);
            *patch = 0;
            while (*patch < patches.count && *patch < MOST_PATCHES - 1 &&
                   patches.ink[*patch] != ink)
                ++*patch;
            if (*patch == patches.count)
                patches.ink[patches.count++] = ink;
        }
        patches.shape[*patch] |= (Slivers)1 << sliver;
    }
    return patches;
}

/* The squared distance in Oklab. The edge of a shape counts for more than a step within a map. */
static float unlikeness(const Palette *palette, Ink a, Ink b)
{
    const float light = palette->lightness[a] - palette->lightness[b],
                red = palette->hue[a][0] - palette->hue[b][0],
                yellow = palette->hue[a][1] - palette->hue[b][1];
    const bool edge = a != b && (a < INK_DENSITY || b < INK_DENSITY);
    return light * light + red * red + yellow * yellow + (edge ? 0.03F : 0);
}

/* The ink that best stands for all those within a shape: their mean, if they are mostly shades. */
static Ink typical_ink(const Patches *patches, const Palette *palette, Slivers within)
{
    int shaded = 0, sum = 0;
    for (int i = 0; i < patches->count; i++) {
        const int size =
            patches->ink[i] >= INK_DENSITY ? shape_size(patches->shape[i] & within) : 0;
        shaded += size;
        sum += size * (int)patches->ink[i];
    }
    if (shaded && 2 * shaded >= shape_size(within))
        return (Ink)((sum + shaded / 2) / shaded);
    Ink best = patches->ink[0];
    float least = INFINITY;
    for (int i = 0; patches->count > 1 && i < patches->count; i++) {
        float error = (patches->shape[i] & within) ? 0 : INFINITY;
        for (int j = 0; j < patches->count; j++)
            error += (float)shape_size(patches->shape[j] & within) *
                     sqrtf(unlikeness(palette, patches->ink[i], patches->ink[j]));
        if (error < least) {
            least = error;
            best = patches->ink[i];
        }
    }
    return best;
}

/* Each patch takes the nearer of two inks. This tries every pair, for the least squared error. */
static Look coloured_area(const Patches *patches, const Palette *palette, int rows)
{
    const int count = patches->count;
    float error[MOST_PATCHES][MOST_PATCHES], least = INFINITY;
    for (int patch = 0; patch < count; patch++) {
        const float size = (float)shape_size(patches->shape[patch]);
        for (int i = 0; i < count; i++)
            error[i][patch] = size * unlikeness(palette, patches->ink[i], patches->ink[patch]);
    }
    int first = 0, second = 0;
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++) {
            float sum = 0;
            for (int patch = 0; patch < count; patch++)
                sum += error[a][patch] < error[b][patch] ? error[a][patch] : error[b][patch];
            if (sum < least) {
                least = sum;
                first = a;
                second = b;
            }
        }
    Slivers shape = 0;
    for (int patch = 0; patch < count; patch++)
        shape |= error[first][patch] < error[second][patch] ? patches->shape[patch] : 0;
    const BlockGlyph block = shape ? nearest_block(shape, rows, true) : eighths_block(0);
    const Ink front = patches->ink[block.inverted ? second : first],
              back = patches->ink[block.inverted ? first : second];
    return block.shape == WHOLE_CELL ? (Look){' ', front, front} : (Look){block.code, front, back};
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
    if (ink >= INK_GHOST && ink < INK_TEXT)
        return (ascii ? U":+" : U"░▒")[ink != INK_GHOST];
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

static Look textured_area(const Patches *patches, const Palette *palette, Glyphs glyphs, Ink paper)
{
    const bool ascii = glyphs == GLYPHS_ASCII;
    Slivers painted = 0;
    for (int i = 0; i < patches->count; i++)
        painted |= texture_of(patches->ink[i], palette, ascii) != ' ' ? patches->shape[i] : 0;
    if (!painted)
        return (Look){' ', paper, paper};
    const Ink ink = typical_ink(patches, palette, painted);
    const uint32_t texture = texture_of(ink, palette, ascii);
    if (texture == U'█')
        return (Look){nearest_block(painted, area_rows(glyphs), false).code, ink, paper};
    if (shape_size(painted) >= SLIVERS / 2)
        return (Look){texture, texture_ink(ink), paper};
    /* A texture has no parts, but the low top of a bar can be solid. */
    const BlockGlyph block = nearest_block(painted, area_rows(glyphs), false);
    const bool level =
        block.shape == eighths_block(shape_size(block.shape) * EIGHTHS / SLIVERS).shape;
    return (Look){level ? block.code : ' ', texture_ink(ink), paper};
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

static uint32_t motif_code(const Tile *tile, const Palette *palette, Glyphs glyphs)
{
    static const uint32_t links[] = U"─│─╰││╭├─╯─┴╮┤┬┼", beams[] = U" ▏▎▍▌▋▊▉█";
    const bool ascii = glyphs == GLYPHS_ASCII;
    switch ((Motif)tile->motif) {
    case MOTIF_DOTS:
        return (ascii ? ascii_of_dots : braille_of_dots)(tile->detail);
    case MOTIF_LINKS:
        return links[tile->detail];
    case MOTIF_BEAM: {
        const uint32_t texture =
            ascii || palette->textured ? texture_of(tile->ink, palette, ascii) : U'█';
        if (texture != U'█' && tile->detail >= EIGHTHS / 2)
            return texture;
        return ascii || texture == ' ' ? ' ' : beams[tile->detail];
    }
    case MOTIF_SPILL:
        return ascii ? ' ' : 0;
    default:
        return tile->detail;
    }
}

/* A line keeps all its dots and its ink, and the rest of the cell takes one colour. */
static Look mosaic_line(const Tile *tile, const Patches *patches, const Palette *palette, int rows)
{
    BlockGlyph block = mosaic_block(tile->detail, rows);
    if (palette->textured)
        return (Look){block.code, tile->ink, tile->paper};
    const Ink rest = typical_ink(patches, palette, WHOLE_CELL & ~block.shape);
    /* Along the edge of a shape it covers what it cannot show, or the shape would have holes. */
    for (int i = 0; rest == tile->paper && i < patches->count; i++)
        block.shape |= patches->ink[i] == rest ? 0 : patches->shape[i];
    /* Inverted on bare paper, a glyph that stops short of its cell would leave a second line. */
    block = nearest_block(block.shape, rows, rest != tile->paper);
    return block.inverted ? (Look){block.code, rest, tile->ink}
                          : (Look){block.code, tile->ink, rest};
}

static Look look_of(const Tile *tile, const Palette *palette, Glyphs glyphs)
{
    const bool ascii = glyphs == GLYPHS_ASCII, textured = ascii || palette->textured;
    const Patches patches = patches_of(tile);
    if (tile->motif == MOTIF_NONE)
        return textured ? textured_area(&patches, palette, glyphs, tile->paper)
                        : coloured_area(&patches, palette, area_rows(glyphs));
    if (tile->motif == MOTIF_DOTS && !ascii && glyphs != GLYPHS_BRAILLE)
        return mosaic_line(tile, &patches, palette, line_rows(glyphs));
    return (Look){motif_code(tile, palette, glyphs), tile->ink,
                  textured ? tile->paper : typical_ink(&patches, palette, WHOLE_CELL)};
}

/* A thin motif that would be lost in the area beneath it takes the ink that stands out most. */
static Ink legible_ink(const Tile *tile, const Palette *palette, Look look)
{
    const float *lightness = palette->lightness, back = lightness[look.back];
    const bool thin = tile->motif == MOTIF_CHARACTER || tile->motif == MOTIF_LINKS;
    if (!thin || look.back <= INK_FAINT || tile->style & TEXT_INVERSE ||
        fabsf(lightness[look.front] - back) > 0.3F)
        return look.front;
    return fabsf(lightness[INK_BACKGROUND] - back) > fabsf(lightness[INK_TEXT] - back)
               ? INK_BACKGROUND
               : INK_TEXT;
}

Cell tile_cell(const Tile *tile, const Palette *palette, Glyphs glyphs)
{
    /* It is like no other blank, so that curses wipes a picture when it goes. */
    const CellColour ground = palette->colour[INK_BACKGROUND];
    if (tile->motif == MOTIF_PICTURE)
        return (Cell){' ', ground, ground, CELL_PICTURE | CELL_BOLD, {0}};
    Look look = look_of(tile, palette, glyphs);
    look.front = legible_ink(tile, palette, look);
    Cell cell = {glyphs == GLYPHS_ASCII ? ascii_likeness(look.code) : look.code,
                 palette->colour[look.front],
                 palette->colour[look.back],
                 0,
                 {0}};
    if (tile->motif == MOTIF_CHARACTER && glyphs != GLYPHS_ASCII)
        memcpy(cell.marks, tile->marks, sizeof cell.marks);
    const unsigned style = tile->motif == MOTIF_NONE ? 0 : tile->style;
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
