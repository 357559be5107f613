#include "metastab/base/settings.h"

#include "metastab/base/other_names.h"
#include "metastab/base/text.h"

#include <string.h>
#include <strings.h>

static const char *const models[] = {"potts", "ising", "valley", "mixture"};
static const char *const starts[] = {"disordered", "ordered"};
static const char *const restrictions[] = {"none", "sorted", "home"};
static const char *const moves[] = {"metropolis", "glauber", "swendsen-wang", "hmc"};
static const char *const schemes[] = {"single", "tempering", "swapping"};
static const char *const swaps[] = {"random", "even-odd"};
static const char *const shapes[] = {"linear", "quadratic", "geometric", "tuned"};
static const char *const dampenings[] = {"none", "entropy", "partial", "power"};
static const char *const level_weights[] = {"exact", "learned", "equal"};
static const char *const glyphs[] = {"blocks", "sextants", "octants", "braille",
                                     "ascii",  "auto",     "sixel",   "kitty"};
static const char *const speeds[] = {"max"};

enum {
    POTTS = 1 << MODEL_POTTS,
    SPINS = POTTS | 1 << MODEL_ISING,
    VALLEY = 1 << MODEL_VALLEY,
    MIXTURE = 1 << MODEL_MIXTURE,
};

#define ROW(name_, symbol_, group_, kind_, effect_)                                                \
    .name = (name_), .symbol = (symbol_), .group = GROUP_##group_, .kind = KIND_##kind_,           \
    .effect = EFFECT_##effect_
#define CHOICES(names) .choices = (names), .choice_count = LENGTH(names)
#define RANGE(least_, most_) .least = (least_), .most = (most_)

// clang-format off
const Setting setting_table[SETTING_COUNT] = {
    [SETTING_MODEL] = {ROW("model", "model", MODEL, CHOICE, RESTART), CHOICES(models),
        .fallback = "potts", .help = "the target distribution"},
    [SETTING_Q] = {ROW("q", "q", MODEL, INTEGER, RESTART), RANGE(2, MAX_COLOURS), .stride = 1,
        .fallback = "3", .models = POTTS, .help = "the number of colours"},
    [SETTING_N] = {ROW("n", "n", MODEL, INTEGER, RECOUNT), RANGE(1, MAX_SPINS),
        .fallback = "300", .models = SPINS, .help = "the number of spins"},
    [SETTING_BETA] = {ROW("beta", "β", MODEL, NUMBER, RECOUNT), RANGE(0, 100), .stride = 0.05,
        .usual = "betac for potts, 1.5 for ising, else 1",
        .help = "the inverse temperature; formulas may use betac and betas"},
    [SETTING_FIELD] = {ROW("field", "field", MODEL, LIST, RECOUNT), RANGE(-10, 10), .stride = 0.01,
        .fallback = "0", .models = SPINS,
        .help = "the external field: a number for each colour, or one for ising"},
    [SETTING_START] = {ROW("start", "start", MODEL, CHOICE, RESTART), CHOICES(starts),
        .fallback = "disordered", .models = POTTS,
        .help = "where the walkers begin, and with it the home set S"},
    [SETTING_RESTRICT] = {ROW("restrict", "restrict", MODEL, CHOICE, RECOUNT),
        CHOICES(restrictions), .fallback = "none",
        .help = "refuse moves that unsort the counts, or that leave S"},
    [SETTING_BASE] = {ROW("base", "base", MODEL, NUMBER, RECOUNT), RANGE(1, 1000), .stride = 0.1,
        .fallback = "2", .models = VALLEY, .help = "the factor that each step outwards gains"},
    [SETTING_LEFT] = {ROW("left", "left", MODEL, INTEGER, RECOUNT), RANGE(1, 100000), .stride = 1,
        .fallback = "12", .models = VALLEY, .help = "the length of the left slope"},
    [SETTING_RIGHT] = {ROW("right", "right", MODEL, INTEGER, RECOUNT), RANGE(1, 100000),
        .stride = 1, .fallback = "18", .models = VALLEY, .help = "the length of the right slope"},
    [SETTING_MEANS] = {ROW("means", "means", MODEL, LIST, RECOUNT), RANGE(-1e6, 1e6),
        .fallback = "-1,1", .models = MIXTURE, .help = "the components' means, ascending"},
    [SETTING_SIGMA] = {ROW("sigma", "σ", MODEL, LIST, RECOUNT), RANGE(1e-4, 1e6), .stride = 0.01,
        .fallback = "0.2", .models = MIXTURE,
        .help = "the components' widths: one for all, or one each"},
    [SETTING_WEIGHTS] = {ROW("weights", "weights", MODEL, LIST, RECOUNT), RANGE(1e-12, 1e12),
        .usual = "equal", .models = MIXTURE, .help = "the components' weights, in any unit"},
    [SETTING_MOVE] = {ROW("move", "move", CHAIN, CHOICE, RECOUNT), CHOICES(moves),
        .fallback = "metropolis", .help = "the move within a level"},
    [SETTING_STEP] = {ROW("step", "step", CHAIN, NUMBER, RECOUNT), RANGE(0.01, 1000),
        .stride = 0.1, .fallback = "1", .models = MIXTURE,
        .help = "the size of a proposal, in units of the smallest width"},
    [SETTING_LEAPS] = {ROW("leaps", "leaps", CHAIN, INTEGER, RECOUNT), RANGE(1, 1000), .stride = 1,
        .fallback = "8", .models = MIXTURE, .help = "the leapfrog steps in a move of hmc"},
    [SETTING_SCHEME] = {ROW("scheme", "scheme", CHAIN, CHOICE, RECOUNT), CHOICES(schemes),
        .fallback = "single", .help = "how the chain uses the ladder"},
    [SETTING_SWAPS] = {ROW("swaps", "swaps", CHAIN, CHOICE, RECOUNT), CHOICES(swaps),
        .fallback = "random", .help = "the order of moves and swaps under swapping"},
    [SETTING_LADDER] = {ROW("ladder", "ladder", LADDER, CHOICE_OR_LIST, RECOUNT), CHOICES(shapes),
        RANGE(0, 1), .usual = "linear, but geometric for the mixture",
        .help = "the spacing of the levels, or a list of their t"},
    [SETTING_LEVELS] = {ROW("levels", "levels", LADDER, INTEGER, RECOUNT), RANGE(2, MAX_LEVELS),
        .stride = 1, .fallback = "12", .help = "the number of levels, the cold one included"},
    [SETTING_HOTTEST] = {ROW("hottest", "hottest", LADDER, NUMBER, RECOUNT), RANGE(0, 0.999),
        .stride = 0.05, .usual = "0; 0.05 if geometric; for the mixture min((2 sigma / gap between means)^2, 1/2)",
        .help = "t on the hottest level"},
    [SETTING_DAMPENING] = {ROW("dampening", "dampening", LADDER, CHOICE_OR_FORMULA, RECOUNT),
        CHOICES(dampenings), RANGE(-10, 10), .fallback = "none",
        .help = "the share d(t) of the entropy that a level removes, or a formula in t and s"},
    [SETTING_STRENGTH] = {ROW("strength", "strength", LADDER, NUMBER, RECOUNT), RANGE(0, 10),
        .stride = 0.1, .fallback = "0.5", .help = "s in the dampening function"},
    [SETTING_LEVEL_WEIGHTS] = {ROW("level-weights", "level weights", LADDER, CHOICE, RECOUNT),
        CHOICES(level_weights), .fallback = "exact", .help = "the levels' weights under tempering"},
    [SETTING_WALKERS] = {ROW("walkers", "walkers", CHAIN, INTEGER, RECOUNT), RANGE(1, MAX_WALKERS),
        .fallback = "1", .help = "the number of independent copies of the chain"},
    [SETTING_SEED] = {ROW("seed", "seed", CHAIN, SEED, RESTART), RANGE(0, 0x1p53), .stride = 1,
        .fallback = "1", .help = "the random seed, of 64 bits"},
    [SETTING_THEME] = {ROW("theme", "theme", VIEW, NAME, REDRAW),
        .fallback = "dark", .help = "the colour theme"},
    [SETTING_GLYPHS] = {ROW("glyphs", "glyphs", VIEW, CHOICE, REDRAW), CHOICES(glyphs),
        .fallback = "auto", .help = "what pictures are made of; auto is the finest that the terminal has"},
    [SETTING_SPEED] = {ROW("speed", "speed", VIEW, CHOICE_OR_NUMBER, REDRAW), CHOICES(speeds),
        RANGE(1, 1e12), .fallback = "1e5", .help = "the steps of each walker in a second"},
    [SETTING_FPS] = {ROW("fps", "fps", VIEW, INTEGER, REDRAW), RANGE(1, 240),
        .fallback = "60", .help = "the most frames in a second"},
};
// clang-format on

int setting_find(const char *name, Error *error)
{
    const char *names[SETTING_COUNT];
    for (int id = 0; id < SETTING_COUNT; id++)
        names[id] = setting_table[id].name;
    char plain[80];
    if (!text_plain(plain, sizeof plain, name, error))
        return -1;
    const int id = text_choose(plain, names, SETTING_COUNT, "setting", error);
    if (id < 0)
        explain_foreign_name(plain, error);
    return id;
}

bool setting_fits_model(SettingId id, ModelId model)
{
    return !setting_table[id].models || setting_table[id].models & 1U << model;
}

const char *settings_implied_model(const Settings *settings)
{
    if (*settings_get(settings, SETTING_MODEL))
        return settings_get(settings, SETTING_MODEL);
    const char *const by_gradient[] = {moves[MOVE_HMC], LANGEVIN};
    const bool needs_gradient =
        text_find(settings_get(settings, SETTING_MOVE), by_gradient, LENGTH(by_gradient)) >= 0;
    for (ModelId model = 0; model < LENGTH(models); model++) {
        bool fits = !needs_gradient || model == MODEL_MIXTURE;
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            fits &= !*settings_get(settings, id) || setting_fits_model(id, model);
        if (fits)
            return models[model];
    }
    return NULL;
}

static const char *skip(const Settings *settings, int count)
{
    const char *text = settings->packed;
    while (count-- > 0)
        text += strlen(text) + 1;
    return text;
}

const char *settings_get(const Settings *settings, SettingId id)
{
    return skip(settings, (int)id);
}

static const char *unquote(char *text)
{
    const size_t length = strlen(text);
    if (length < 2 || !strchr("'\"", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

bool settings_set(Settings *settings, SettingId id, const char *value, Error *error)
{
    char plain[SETTINGS_BYTES];
    if (!text_plain(plain, sizeof plain, value ? value : "default", error))
        return error_prefix(error, "%s: ", setting_table[id].name);
    const char *text = choice_own_name(id, unquote(plain));
    if (!*text)
        return error_refuse(error, "%s needs a value", setting_table[id].name);
    if (!strcasecmp(text, "default"))
        text = "";

    Settings changed = {0};
    size_t used = 0;
    for (int other = 0; other < SETTING_COUNT; other++) {
        const char *piece = other == (int)id ? text : skip(settings, other);
        const size_t bytes = strlen(piece) + 1;
        if (used + bytes > SETTINGS_BYTES)
            return error_refuse(error, "the settings are longer than the limit of %d bytes",
                                SETTINGS_BYTES);
        memcpy(changed.packed + used, piece, bytes);
        used += bytes;
    }
    *settings = changed;
    return true;
}
