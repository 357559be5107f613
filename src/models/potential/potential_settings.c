#include "metastab/base/text.h"
#include "metastab/core/home.h"

#include "models/density/density.h"
#include "models/potential/survey/survey.h"
#include "ready_made.h"

#include <ctype.h>
#include <string.h>

#define USUAL_SIGMA 0.2

static Potential *edited(Spec *spec)
{
    return (Potential *)spec->model.own;
}

static const ReadyMade *ready_made_of(const Spec *spec)
{
    return ready_made_named(potential_of(&spec->model)->potential);
}

static const char *formula_setting(const Potential *potential)
{
    return potential->density ? "density" : "potential";
}

/* Such as "muller-browne", which would be read as a difference of unknown names. */
static bool looks_like_a_name(const char *text)
{
    size_t run = 0;
    for (; isalpha((unsigned char)*text) || (*text && strchr("-_ ", *text)); text++)
        run = isalpha((unsigned char)*text) ? run + 1 : run * (run >= 3);
    return !*text && run >= 3;
}

static bool settle_potential(Spec *spec, const Settings *settings, Error *error)
{
    Potential *potential = edited(spec);
    if (*settings_get(settings, setting_find("density", error))) {
        potential->potential = NULL;
        return true;
    }
    const ReadyMade *ready_made = ready_made_of(spec);
    potential->formula = ready_made ? ready_made->formula : potential->potential;
    if (potential_read_formula(potential, error))
        return true;
    if (looks_like_a_name(potential->formula))
        text_choose(potential->formula, ready_made_names, READY_MADES, "potential", error);
    return false;
}

static bool settle_density(Spec *spec, const Settings *settings, Error *error)
{
    (void)settings;
    Potential *potential = edited(spec);
    if (!potential->density)
        return true;
    potential->formula = potential->density;
    return ready_made_named(potential->density)
               ? error_refuse(error, "%s is a potential; set that instead", potential->density)
               : potential_read_formula(potential, error);
}

/* Makes a list of [-2,2]x[0,1], ((-2,2),(0,1)), -2:2 or -2..2. A formula's brackets stay. */
static void part_with_commas(char *text)
{
    bool in_pair = false;
    for (char *at = text; *at; at++) {
        const size_t gap = in_pair && strchr(")]", *at) ? strspn(at + 1, " ,x*") : 0;
        in_pair = *at == ',' || (in_pair && !strchr("([", *at));
        if (gap && at[gap + 1] == (*at == ')' ? '(' : '[')) {
            memset(at, ' ', gap + 2);
            *at = ',';
        } else if (*at == ':' || *at == ';' || (at[0] == '.' && at[1] == '.')) {
            at[1] = (char)(*at == '.' ? ' ' : at[1]);
            *at = ',';
        }
    }
    const size_t length = strlen(text);
    if (length > 4 && strchr("([", text[0]) && text[1] == text[0] &&
        text[length - 1] == text[length - 2]) {
        text[0] = ' ';
        text[length - 1] = '\0';
    }
}

static bool read_side(const char *text, double *side, Error *error)
{
    static const char *const endless[] = {"inf",  "+inf",      "infinity", "∞",
                                          "-inf", "-infinity", "-∞"};
    const int found = text_find(text, endless, LENGTH(endless));
    *side = *text == '-' ? -FARTHEST : FARTHEST;
    return found >= 0 ||
           (formula_value(text, NO_SCOPE, side, error) &&
            (fabs(*side) <= 1e20 ||
             error_refuse(error, "%g is past the limit of ±1e20; for no end, type inf", *side)));
}

/* Two numbers serve both axes of a plane. */
static bool settle_range(Spec *spec, const Settings *settings, Error *error)
{
    (void)settings;
    Potential *potential = edited(spec);
    char text[LINE_BYTES], *sides[MAX_LEVELS];
    snprintf(text, sizeof text, "%s", potential->typed_range ? potential->typed_range : "-inf,inf");
    part_with_commas(text);
    const int count = formula_split(text + strspn(text, " "), sides, LENGTH(sides), error);
    if (count < 0)
        return false;
    if (count != 2 && count != 2 * potential->axes)
        return error_refuse(error,
                            potential->axes == 1
                                ? "a formula in x needs two numbers, as in -2,2"
                                : "a formula in x and y needs four numbers, as in -2,2,-1,3");
    for (int k = 0; k < potential->axes; k++) {
        Interval *box = &potential->box[k];
        if (!read_side(sides[2 * k % count], &box->low, error) ||
            !read_side(sides[2 * k % count + 1], &box->high, error))
            return false;
        const double least = fmax(1e-12 * fmin(fabs(box->low), fabs(box->high)), 1e-15);
        if (box->low >= box->high)
            return error_refuse(error, "%c must run upwards, but goes from %g to %g", "xy"[k],
                                box -> low, box -> high);
        if (box->high - box->low < least)
            return error_refuse(error, "%c must run over a length of at least %g", "xy"[k], least);
    }
    return true;
}

static int found_range(const Spec *spec, double *ends)
{
    const Potential *potential = potential_of(&spec->model);
    for (int i = 0; i < 2 * potential->axes; i++)
        ends[i] = i % 2 ? potential->range[i / 2].high : potential->range[i / 2].low;
    return 2 * potential->axes;
}

static double usual_beta(const Spec *spec)
{
    return ready_made_of(spec) ? ready_made_of(spec)->beta : 1;
}

static double usual_sigma(const Spec *spec)
{
    return ready_made_of(spec) && ready_made_of(spec)->sigma ? ready_made_of(spec)->sigma
                                                             : USUAL_SIGMA;
}

/* NULL where the Spec will be refused. */
static const Survey *survey_of(const Spec *spec)
{
    const bool is_read = potential_of(&spec->model)->axes && spec->model.beta > 0;
    const Survey *survey = is_read ? potential_survey(&spec->model) : NULL;
    return survey && !survey->refusal ? survey : NULL;
}

static double usual_scale(const Spec *spec)
{
    if (ready_made_of(spec) && ready_made_of(spec)->scale)
        return ready_made_of(spec)->scale;
    return survey_of(spec) ? survey_of(spec)->scale : 1;
}

static double usual_hottest(const Spec *spec)
{
    const Survey *survey = survey_of(spec);
    return survey ? survey_hottest(survey, spec->model.beta, potential_of(&spec->model)->scale)
                  : 0.5;
}

static const char *potential_lacks(const Spec *spec)
{
    return potential_of(&spec->model)->density ? "no density" : NULL;
}

static const char *density_lacks(const Spec *spec)
{
    return potential_of(&spec->model)->density ? NULL : "a typed density";
}

static const char *field_lacks(const Spec *spec)
{
    return potential_of(&spec->model)->has_field ? NULL : "a formula with h in it";
}

static const char *sigma_lacks(const Spec *spec)
{
    return potential_of(&spec->model)->has_sigma ? NULL : "a formula with sigma in it";
}

static bool floats_resolve(const Survey *survey, const Potential *potential, Error *error)
{
    const State centre = survey_centre(survey);
    for (const Landmark *well = survey->wells; well < survey->wells + survey->well_count; well++)
        if (well->width < 2e-7 * state_distance(&well->at, &centre))
            return REFUSE_SETTING(formula_setting(potential), error,
                                  "the well at %s is %.2g wide, and the limit is 1e-7 of the way "
                                  "to the others; set a range about some of them",
                                  point_text(potential->axes, &well->at).text, well->width);
    return true;
}

static bool read_plane_home(ModelSpec *spec, const Interval *range, Error *error)
{
    static const char *const coordinates[MAX_REALS] = {"x", "y"};
    static const HomeWords words = {coordinates, .example = "x<0"};
    const Bounds box[] = {{range[0].low, range[0].high}, {range[1].low, range[1].high}};
    return !spec->home ||
           (home_read(spec, &words, error) &&
            home_check_truths(spec, expression_bounds(home_condition(spec), box), error));
}

bool potential_resolve(Spec *spec, Error *error)
{
    Potential *potential = edited(spec);
    const Survey *survey = potential_survey(&spec->model);
    if (survey->refusal) {
        *error = *survey->refusal;
        return setting_blame(formula_setting(potential), error);
    }
    spec->model.reals = potential->axes;
    memcpy(potential->range, survey->range, sizeof potential->range);
    potential->line.blur = survey->blur;
    line_set_walls(&spec->model, potential->range[0]);
    return floats_resolve(survey, potential, error) &&
           (potential->axes == 1 ? line_read_home(&spec->model, potential->range[0], error)
                                 : read_plane_home(&spec->model, potential->range, error));
}

// clang-format off
const Setting potential_settings[] = {
    {SETTING("potential", "V", MODEL, TEXT, RECOUNT), .before = SETTING_BETA,
        .traits = DEFINES | RESHAPES | IN_TITLE, .value = IN_MODEL(Potential, potential),
        CHOICES(ready_made_names), .fallback = "double-well", .settle = settle_potential,
        .lacks = potential_lacks, .spelled_out = ready_made_formula, .brings = ready_made_brings,
        .help = "V, for the target exp(-beta V): a name, or a formula in x, or in x and y"},
    {SETTING("density", "density", MODEL, TEXT, RECOUNT), .before = SETTING_BETA,
        .traits = DEFINES | RESHAPES | IN_TITLE, .value = IN_MODEL(Potential, density),
        .usual = "none", .settle = settle_density, .lacks = density_lacks,
        .help = "the same target by its density, exp(-V), in any unit"},
    {SETTING("range", "range", MODEL, TEXT, RECOUNT), .before = SETTING_BETA,
        .traits = BOUNDS | PER_MODEL, .value = IN_MODEL(Potential, typed_range),
        .usual = "wherever there is mass", .settle = settle_range, .found = found_range,
        .help = "the box that a potential lives in: -2,2 or 0,inf or -2,2,-1,3"},
    {"beta", .usual = "; a named potential has its own", .usual_number = usual_beta},
    {SETTING("field", "h", MODEL, LIST, RECOUNT), .traits = PER_MODEL | RAMPS | TITLE_IF_SET | NOT_ASIDE,
        .value = IN_MODEL(Potential, field), RANGE(-1e9, 1e9), .stride = 0.01, .fallback = "0",
        .advise = advise_on_comma, .lacks = field_lacks, .help = "h in the formula"},
    {SETTING("sigma", "σ", MODEL, LIST, RECOUNT), .traits = RAMPS | IN_TITLE | NOT_ASIDE,
        .value = IN_MODEL(Potential, sigma), RANGE(1e-9, 1e9), .stride = 0.01,
        .usual = "0.2, or a named potential's own", .usual_number = usual_sigma, .advise = advise_on_comma,
        .lacks = sigma_lacks, .help = "sigma in the formula"},
    {SETTING("scale", "scale", CHAIN, NUMBER, RECOUNT), .before = SETTING_SCHEME,
        .traits = PER_MODEL, .value = IN_MODEL(Potential, scale), RANGE(1e-30, 1e30),
        .usual = "1/sqrt(the largest curvature at a well)", .usual_number = usual_scale,
        .help = "a potential's unit of length for a proposal, at beta = 1"},
    STEP_AND_LEAPS(Potential),
    {"ladder", .fallback = "geometric", .usual = " and a potential"},
    {"hottest", .usual = "; for a potential 1/(its barrier)", .usual_number = usual_hottest},
    {0},
};
// clang-format on

const OtherNames potential_other_names[] = {
    {"muller-brown", .names = {"müller-brown", "mueller-brown", "muller", "müller"}},
    {"banana", .names = {"rosenbrock"}},
    {"double-well", .names = {"quartic"}},
    {.names = {"v", "u", "energy", "hamiltonian"},
     .advice = "set potential, the V of exp(-beta V)"},
    {.names = {"pdf", "target", "posterior"}, .advice = "set density, or potential for -ln of it"},
    {.names = {"logp", "logpdf", "log-density"}, .advice = "set potential, which is minus that"},
    {.names = {"domain", "box", "bounds", "xlim"}, .advice = "set range"},
    {0},
};
