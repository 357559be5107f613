#include "metastab/base/other_names.h"

#include "metastab/base/text.h"

enum { MOST_NAMES = 8 };
typedef const char *const Names[MOST_NAMES];

static const struct {
    SettingId id;
    const char *own;
    Names others;
} choices[] = {
    {SETTING_MODEL, "ising", {"curie-weiss", "mean-field-ising"}},
    {SETTING_MODEL, "potts", {"curie-weiss-potts", "mean-field-potts"}},
    {SETTING_MODEL, "mixture", {"gaussian-mixture"}},
    {SETTING_MOVE, "metropolis", {"metropolis-hastings", "mh", "random-walk", "rwm"}},
    {SETTING_MOVE, "glauber", {"gibbs", "heat-bath", "heatbath"}},
    {SETTING_MOVE, "swendsen-wang", {"sw"}},
    {SETTING_MOVE, "hmc", {"hamiltonian", "hybrid"}},
    {SETTING_MOVE, LANGEVIN, {LANGEVIN, "mala"}},
    {SETTING_SCHEME, "tempering", {"simulated-tempering", "serial-tempering", "st"}},
    {SETTING_SCHEME, "swapping", {"parallel-tempering", "replica-exchange", "pt", "mc3"}},
    {SETTING_SWAPS, "even-odd", {"deo", "non-reversible"}},
};

/* These are no synonyms: the value would have to change, or the name could mean two things. */
static const struct {
    Names names;
    const char *advice;
} foreign[] = {
    {{"temperature", "temp", "t", "kt"}, "set beta, which is 1/T: for T = 2, beta is 1/2"},
    {{"temperatures", "temps"}, "set ladder, whose t is 1/T: for T = 1, 2, 4 it is 1,1/2,1/4"},
    {{"variance", "variances", "var", "sigma2"},
     "set sigma, which is the square root of the variance: for 4, sigma is 2"},
    {{"sd", "std", "stdev", "width", "widths"}, "a component's width is sigma, a proposal's step"},
    {{"mu"}, "set means"},
    {{"h"}, "set field"},
    {{"chains", "particles"}, "set walkers"},
    {{"replicas", "rungs"}, "set levels"},
    {{"iterations", "iter", "samples", "draws", "sweeps"},
     "run and render take --steps; a sweep of n spins is n steps"},
};

static bool is_among(const char *word, const Names names)
{
    int count = 0;
    while (count < MOST_NAMES && names[count])
        count++;
    return text_find(word, names, count) >= 0;
}

const char *choice_own_name(SettingId id, const char *typed)
{
    for (int i = 0; i < LENGTH(choices); i++)
        if (choices[i].id == id && is_among(typed, choices[i].others))
            return choices[i].own;
    return typed;
}

void explain_stray_choice(SettingId id, const char *typed, Error *error)
{
    if (is_among(typed, (Names){"none"})) /* it could be meant for any */
        return;
    for (SettingId other = 0; other < SETTING_COUNT; other++) {
        const Setting *setting = &setting_table[other];
        const char *own = choice_own_name(other, typed);
        if (other != id &&
            (own != typed || text_find(own, setting->choices, setting->choice_count) >= 0)) {
            error_refuse(error, "'%.60s' is a choice of %s; set that instead", typed,
                         setting->name);
            return;
        }
    }
}

void explain_foreign_name(const char *name, Error *error)
{
    for (int i = 0; i < LENGTH(foreign); i++)
        if (is_among(name, foreign[i].names))
            error_refuse(error, "there is no '%s' to set; %s", name, foreign[i].advice);
}
