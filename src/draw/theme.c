#include "metastab/draw/theme.h"

#include "metastab/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    ENTRY_LIST, /* colours as given, repeated if there are too few */
    ENTRY_MAP,  /* shades blended between the given colours */
    ENTRY_MODE,
} EntryKind;

typedef struct {
    const char *name;
    EntryKind kind;
    int first, count, stride;
} ThemeEntry;

enum { FULL_TONE = WELL_TONES - 1, MOST_COLOURS = DENSITY_SHADES };

static const ThemeEntry entries[] = {
    {"colours", ENTRY_MODE, INK_NONE, 0, 0},
    {"background", ENTRY_LIST, INK_BACKGROUND, 1, 1},
    {"surface", ENTRY_LIST, INK_SURFACE, 1, 1},
    {"faint", ENTRY_LIST, INK_FAINT, 1, 1},
    {"text", ENTRY_LIST, INK_TEXT, 1, 1},
    {"muted", ENTRY_LIST, INK_MUTED, 1, 1},
    {"accent", ENTRY_LIST, INK_ACCENT, 1, 1},
    {"good", ENTRY_LIST, INK_GOOD, 1, 1},
    {"warning", ENTRY_LIST, INK_WARNING, 1, 1},
    {"bad", ENTRY_LIST, INK_BAD, 1, 1},
    {"simulated", ENTRY_LIST, INK_SIMULATED, 1, 1},
    {"exact", ENTRY_LIST, INK_EXACT, 1, 1},
    {"asymptotic", ENTRY_LIST, INK_ASYMPTOTIC, 1, 1},
    {"walker", ENTRY_LIST, INK_WALKER, 1, 1},
    {"chains", ENTRY_LIST, INK_CHAIN, MAX_CHAINS, 1},
    {"wells", ENTRY_LIST, INK_WELL + FULL_TONE, WELL_COLOURS, WELL_TONES},
    {"density", ENTRY_MAP, INK_DENSITY, DENSITY_SHADES, 1},
    {"signed", ENTRY_MAP, INK_SIGNED, SIGNED_SHADES, 1},
    {"heat", ENTRY_MAP, INK_HEAT, HEAT_SHADES, 1},
};

static const ThemeEntry *find_entry(const char *name, Error *error)
{
    const char *names[LENGTH(entries)];
    for (int i = 0; i < LENGTH(entries); i++)
        names[i] = entries[i].name;
    const int found = text_choose(name, names, LENGTH(names), "theme entry", error);
    return found < 0 ? NULL : &entries[found];
}

static bool read_colour(const char *word, Rgb *colour, Error *error)
{
    const char *digits = word + (*word == '#');
    const size_t length = strlen(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") != length || (length != 3 && length != 6))
        return error_refuse(error, "'%s' is not a colour; write one like #0072B2", word);
    const Rgb value = (Rgb)strtoul(digits, NULL, 16);
    *colour =
        length == 6 ? value : 0x11 * ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf));
    return true;
}

/* Returns how many, or 0 with an error. */
static int read_colours(const ThemeEntry *entry, char *list, Rgb colours[MOST_COLOURS],
                        Error *error)
{
    static const char separators[] = " ,\"'[]()";
    char *rest = NULL;
    int count = 0;
    list += strncmp(list, "c(", 2) == 0;
    for (const char *word = strtok_r(list, separators, &rest); word && strcmp(word, "#") != 0;
         word = strtok_r(NULL, separators, &rest)) {
        if (count == entry->count)
            return error_refuse(error, "%s takes at most %d colour%s", entry->name, count,
                                count == 1 ? "" : "s");
        if (!read_colour(word, &colours[count++], error))
            return 0;
    }
    if (count < (entry->kind == ENTRY_MAP ? 2 : 1))
        return error_refuse(error, "%s needs %s, such as #0072B2", entry->name,
                            entry->kind == ENTRY_MAP ? "at least two colours" : "a colour");
    return count;
}

static bool set_mode(Theme *theme, const char *value, Error *error)
{
    enum { FULL, TERMINAL, GREY };
    static const char *const modes[] = {[FULL] = "full", [TERMINAL] = "terminal", [GREY] = "grey"};
    const int mode = text_choose(value, modes, LENGTH(modes), "kind of colours", error);
    if (mode < 0)
        return false;
    theme->terminal_colours = mode == TERMINAL;
    theme->grey = mode == GREY;
    return true;
}

static Rgb map_colour(const Rgb *stops, int count, double share)
{
    const double at = share * (count - 1);
    const int below = (int)fmin(at, count - 2);
    return rgb_blend(stops[below], stops[below + 1], at - below);
}

static void blend_derived_inks(Theme *theme)
{
    static const double tone_strength[FULL_TONE] = {0.14, 0.42, 0.72};
    Rgb *colour = theme->colour;
    /* The ghost is much fainter than any well, so that lightness alone tells them apart. */
    const double ground = rgb_oklab(colour[INK_BACKGROUND]).lightness;
    const double depth = fabs(rgb_oklab(colour[INK_EXACT]).lightness - ground);
    double strength = ground < 0.5 ? 0.52 : 0.3;
    for (int well = 0; well < WELL_COLOURS; well++) {
        const double spare = fabs(rgb_oklab(colour[ink_well(well)]).lightness - ground) - 0.16;
        strength = fmax(fmin(strength, spare / depth), 0.2);
    }
    colour[INK_GHOST] = rgb_blend(colour[INK_BACKGROUND], colour[INK_EXACT], strength);
    for (int well = 0; well < WELL_COLOURS; well++) {
        const Rgb full = colour[ink_well(well)];
        for (int tone = 0; tone < FULL_TONE; tone++)
            colour[INK_WELL + well * WELL_TONES + tone] =
                rgb_blend(colour[tone ? INK_BACKGROUND : INK_SURFACE], full, tone_strength[tone]);
        /* A colour that is already pale has no room to get paler. */
        colour[ink_pale_well(well)] = rgb_oklab(full).lightness > 0.82
                                          ? rgb_blend(full, 0x000000, 0.22)
                                          : rgb_blend(full, 0xffffff, 0.6);
    }
}

bool theme_set(Theme *theme, const char *name, const char *value, Error *error)
{
    char plain[1024];
    const ThemeEntry *entry = find_entry(name, error);
    if (!entry || !text_plain(plain, sizeof plain, value, error))
        return false;
    if (entry->kind == ENTRY_MODE)
        return set_mode(theme, plain, error);
    Rgb colours[MOST_COLOURS] = {0};
    const int count = read_colours(entry, plain, colours, error);
    if (!count)
        return false;
    for (int i = 0; i < entry->count; i++)
        theme->colour[entry->first + i * entry->stride] =
            entry->kind == ENTRY_MAP ? map_colour(colours, count, i / (entry->count - 1.0))
                                     : colours[i % count];
    blend_derived_inks(theme);
    return true;
}
