#include "metastab/draw/palette.h"

#include <math.h>
#include <string.h>

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, BRIGHT };
enum { FIRST_FIXED = 16, FIRST_GREY = 232, INDEXED_COLOURS = 256 };

#define LEGIBLE_CONTRAST 4.5

Rgb palette_indexed_colour(int index)
{
    static const Rgb steps[] = {0, 95, 135, 175, 215, 255};
    if (index < FIRST_FIXED)
        return index == BLACK ? 0 : index == WHITE ? 0xe5e5e5 : 0xffffff;
    if (index >= FIRST_GREY)
        return 0x010101 * (Rgb)(8 + 10 * (index - FIRST_GREY));
    const int cube = index - FIRST_FIXED;
    return steps[cube / 36] << 16 | steps[cube / 6 % 6] << 8 | steps[cube % 6];
}

typedef struct {
    Oklab place;
    double luminance;
    double contrast[2]; /* with the background and the surface */
} Candidate;

/* What rounding to the nearest colour must not spoil. */
typedef struct {
    int grounds;             /* on how many of the two it must be legible */
    const Candidate *before; /* the shade before it in a map, or NULL */
    double rise;             /* from that shade, in the theme */
} Demand;

/* Shades keep their order both to the eye and in a grey picture. */
static bool meets(const Candidate *candidate, Demand demand)
{
    for (int ground = 0; ground < demand.grounds; ground++)
        if (candidate->contrast[ground] < LEGIBLE_CONTRAST)
            return false;
    return !demand.before ||
           (demand.rise * (candidate->place.lightness - demand.before->place.lightness) >= 0 &&
            demand.rise * (candidate->luminance - demand.before->luminance) >= 0);
}

static int nearest_indexed(const Candidate *candidates, Rgb colour, Demand demand)
{
    const Oklab given = rgb_oklab(colour);
    /* Of two near colours the duller looks muddy, so aim a little stronger. */
    const double chroma = hypot(given.a, given.b), boost = chroma > 0.055 ? 1.25 : 1;
    int best = FIRST_FIXED;
    double least = INFINITY;
    for (int i = FIRST_FIXED; i < INDEXED_COLOURS; i++) {
        const Oklab c = candidates[i].place;
        const double dl = c.lightness - given.lightness, da = c.a - boost * given.a,
                     db = c.b - boost * given.b;
        /* The cube's colours are all strong, and a plain distance would prefer grey to them. */
        const double faded = fmax(boost * chroma - 0.03 - sqrt(c.a * c.a + c.b * c.b), 0);
        const double distance =
            dl * dl + 2 * (da * da + db * db) + 4 * faded * faded + !meets(&candidates[i], demand);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static void choose_indexed(Palette *palette, const Theme *theme)
{
    Candidate candidates[INDEXED_COLOURS] = {0};
    for (int i = FIRST_FIXED; i < INDEXED_COLOURS; i++) {
        candidates[i].place = rgb_oklab(palette_indexed_colour(i));
        candidates[i].luminance = rgb_luminance(palette_indexed_colour(i));
    }
    for (int ink = 0; ink < INK_COUNT; ink++) {
        const Rgb colour = theme->colour[ink];
        const bool density = ink >= INK_DENSITY && ink < INK_SIGNED;
        Demand demand = {0};
        if (ink > INK_DENSITY && ink != INK_SIGNED && ink != INK_HEAT) {
            demand.before = &candidates[palette->colour[ink - 1]];
            demand.rise = rgb_luminance(colour) - rgb_luminance(theme->colour[ink - 1]);
        }
        if (!density && ink >= INK_TEXT &&
            rgb_contrast(colour, theme->colour[INK_BACKGROUND]) >= LEGIBLE_CONTRAST)
            demand.grounds = ink < INK_WELL ? 2 : 1;
        palette->colour[ink] = nearest_indexed(candidates, colour, demand);
        for (int i = FIRST_FIXED;
             (ink == INK_BACKGROUND || ink == INK_SURFACE) && i < INDEXED_COLOURS; i++)
            candidates[i].contrast[ink - INK_BACKGROUND] = rgb_contrast(
                palette_indexed_colour(i), palette_indexed_colour(palette->colour[ink]));
    }
}

/* One of the six hues, or WHITE for a grey. Users redefine these, so only the hue is known. */
static int basic_hue(Rgb colour)
{
    static const struct {
        double below_degrees;
        int hue;
    } sectors[] = {{-135, CYAN},  {-65, BLUE},  {5, MAGENTA}, {55, RED},
                   {120, YELLOW}, {178, GREEN}, {181, CYAN}};
    const Oklab c = rgb_oklab(colour);
    if (hypot(c.a, c.b) < 0.04)
        return WHITE;
    int sector = 0;
    while (atan2(c.b, c.a) * 180 / M_PI >= sectors[sector].below_degrees)
        sector++;
    return sectors[sector].hue;
}

typedef enum { BACKDROP_DARK, BACKDROP_LIGHT, BACKDROP_UNKNOWN } Backdrop;

/* Blue cannot be read on black, nor yellow and cyan on white. */
static CellColour basic_colour(int hue, Backdrop ground, bool has_bright)
{
    static const CellColour legible[][2][BRIGHT] = {
        [BACKDROP_DARK] = {{WHITE, RED, GREEN, YELLOW, CYAN, MAGENTA, CYAN, WHITE},
                           {WHITE, BRIGHT + RED, GREEN, YELLOW, BRIGHT + CYAN, BRIGHT + MAGENTA,
                            CYAN, BRIGHT + WHITE}},
        [BACKDROP_LIGHT] = {{BLACK, RED, BLACK, RED, BLUE, MAGENTA, BLUE, BLACK},
                            {BLACK, RED, BLACK, RED, BLUE, MAGENTA, BLUE, BLACK}},
        [BACKDROP_UNKNOWN] = {{COLOUR_DEFAULT, RED, GREEN, RED, COLOUR_DEFAULT, MAGENTA, CYAN,
                               COLOUR_DEFAULT},
                              {COLOUR_DEFAULT, BRIGHT + RED, GREEN, BRIGHT + RED, BRIGHT + BLUE,
                               MAGENTA, CYAN, COLOUR_DEFAULT}},
    };
    return legible[ground][has_bright][hue];
}

/* The terminal's hues are in no order of lightness. So shades that characters tell apart all take
 * the hue of the strongest. */
static int strongest_shade(int ink)
{
    const int zero = INK_SIGNED + SIGNED_SHADES / 2;
    if (ink >= INK_GHOST && ink < INK_TEXT)
        return ink == INK_GHOST ? INK_EXACT : (int)ink_well(ink - INK_PALE_WELL);
    if (ink < INK_WELL || ink >= INK_HEAT || ink == zero)
        return ink;
    if (ink < INK_DENSITY)
        return ink_well((ink - INK_WELL) / WELL_TONES);
    if (ink < INK_SIGNED)
        return ink_density(1);
    return ink_signed(ink < zero ? -1 : 1);
}

static void choose_basic(Palette *palette, const Theme *theme, bool has_bright)
{
    const bool dark = rgb_oklab(theme->colour[INK_BACKGROUND]).lightness < 0.5;
    const Backdrop ground = theme->terminal_colours ? BACKDROP_UNKNOWN
                            : dark                  ? BACKDROP_DARK
                                                    : BACKDROP_LIGHT;
    for (int ink = 0; ink < INK_COUNT; ink++) {
        const Rgb colour = theme->colour[strongest_shade(ink)];
        palette->colour[ink] = basic_colour(basic_hue(colour), ground, has_bright);
    }
    const CellColour backgrounds[] = {BLACK, has_bright ? BRIGHT + WHITE : WHITE, COLOUR_DEFAULT};
    palette->colour[INK_BACKGROUND] = palette->colour[INK_SURFACE] = backgrounds[ground];
    palette->colour[INK_MUTED] = basic_colour(BLACK, ground, has_bright);
    palette->colour[INK_FAINT] = has_bright ? BRIGHT + BLACK : palette->colour[INK_MUTED];
}

bool palette_update(Palette *palette, const Theme *theme, ColourDepth depth)
{
    const Theme *old = &palette->theme;
    if (palette->made && palette->depth == depth &&
        old->terminal_colours == theme->terminal_colours && old->grey == theme->grey &&
        memcmp(old->colour, theme->colour, sizeof old->colour) == 0)
        return false;
    *palette = (Palette){.made = true,
                         .theme = *theme,
                         .depth = depth,
                         .textured = depth < DEPTH_256 || theme->terminal_colours,
                         .colourless = depth == DEPTH_NONE};
    for (int ink = 0; ink < INK_COUNT; ink++) {
        const Rgb colour = theme->colour[ink];
        const Oklab place = rgb_oklab(colour);
        palette->lightness[ink] = (float)place.lightness;
        palette->hue[ink][0] = (float)place.a;
        palette->hue[ink][1] = (float)place.b;
        /* Direct-colour entries read the lowest values as indices; a trace of green avoids them. */
        const Rgb direct = colour < 0x100 ? colour + 0x100 : colour;
        palette->colour[ink] = depth == DEPTH_NONE ? COLOUR_DEFAULT : (CellColour)direct;
    }
    if (palette->textured && depth != DEPTH_NONE)
        choose_basic(palette, theme, depth == DEPTH_16 || depth == DEPTH_256);
    else if (depth == DEPTH_256)
        choose_indexed(palette, theme);
    return true;
}
