/* Seeded random settings, for the property tests. */
#ifndef METASTAB_TESTS_RANDOM_SETTINGS_H
#define METASTAB_TESTS_RANDOM_SETTINGS_H

#include "check.h"
#include "seed.h"

#include "metastab/base/text.h"

static unsigned short dice[3];

static inline int seed_dice(void **state __attribute__((unused)))
{
    dice[2] = (unsigned short)seed_or(1);
    dice[0] = dice[1] = 0x330E;
    return 0;
}

#define PROPERTY(name) cmocka_unit_test_setup(name, seed_dice)

static inline double between(double low, double high)
{
    return low + (high - low) * erand48(dice);
}

static inline int from_to(int low, int high)
{
    return (int)floor(between(low, high + 1));
}

#define ONE_OF(...) one_of((const char *const[]){__VA_ARGS__, NULL})
static inline const char *one_of(const char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    return words[from_to(0, count - 1)];
}

typedef struct {
    char text[400];
} SettingsLine;

__attribute__((format(printf, 2, 3))) static inline void line_add(SettingsLine *line,
                                                                  const char *format, ...)
{
    const size_t used = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + used, sizeof line->text - used, format, arguments);
    va_end(arguments);
}

/* Potts, Ising and the valley in turn, with at most 28 states and a wait of some thousand steps. */
static inline SettingsLine small_model(int turn)
{
    SettingsLine line = {""};
    if (turn % 3 == 0) {
        line_add(&line, "--n %d", from_to(4, 6));
        line_add(&line, " --beta %.2f", between(1, 3.6));
        line_add(&line, " --field 0,%.2f,0", between(-0.05, 0.05));
    } else if (turn % 3 == 1) {
        line_add(&line, "--model ising --n %d", from_to(6, 20));
        line_add(&line, " --beta %.2f", between(0.6, 1.4));
        line_add(&line, " --field %.2f", between(-0.03, 0.03));
    } else {
        line_add(&line, "--model valley --left %d", from_to(2, 5));
        line_add(&line, " --right %d", from_to(2, 6));
        line_add(&line, " --base %.2f", between(1.2, 2.2));
    }
    if (turn % 3 != 2)
        line_add(&line, " --move %s", ONE_OF("metropolis", "glauber"));
    return line;
}

/* A typed potential on a line, one on a plane, and the mixture in d dimensions, in turn. The
 * potentials have an awkward feature, and may lie far away or be very narrow. */
static inline SettingsLine continuous_model(int turn)
{
    SettingsLine line = {""};
    if (turn % 3 == 2) {
        line_add(&line, "--model mixture --dimensions %.0f", pow(10, between(0.3, 3)));
        line_add(&line, " --sigma 0.3,%.3f", between(0.02, 0.3));
    } else {
        const char *shape = ONE_OF("U^2", "(U^2-1)^2+U/4", "abs(abs(U)-1)^0.5", "max(abs(U)-1,0)^2",
                                   "U^2/99+cos(3*U)", "U-ln(U)", "2*ln(1+U^2)");
        const char *moved = ONE_OF("x", "x", "((x-1e6)*1e3)", "(x*1e6)");
        line_add(&line, "--model potential --potential ");
        for (; *shape; shape++)
            line_add(&line, "%.*s", *shape == 'U' ? (int)strlen(moved) : 1,
                     *shape == 'U' ? moved : shape);
        line_add(&line, "%s", turn % 3 ? ONE_OF("+y^2", "+(y^2-1)^2", "+abs(y)") : "");
        line_add(&line, " --beta %.2f", between(2, 12));
    }
    line_add(&line, " --move %s", ONE_OF("metropolis", "mala", "hmc"));
    return line;
}

#endif
