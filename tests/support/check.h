/* cmocka, and the assertions and fixtures that the tests share. */
#ifndef METASTAB_TESTS_CHECK_H
#define METASTAB_TESTS_CHECK_H

#include "metastab/core/move.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_within(value, expected, tolerance)                                                  \
    do {                                                                                           \
        const double got_ = (value), wanted_ = (expected), slack_ = (tolerance);                   \
        if (!(fabs(got_ - wanted_) <= slack_))                                                     \
            fail_msg("%s is %.12g, not %.12g within %.3g", #value, got_, wanted_, slack_);         \
    } while (0)

#define assert_close(value, expected, relative)                                                    \
    assert_within(value, expected, fabs((double)(expected)) * (relative))

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("'%s' is not in: %s", part, text);                                            \
    } while (0)

/* Reads settings written as on the command line: "--model ising --n 8". */
static inline bool try_spec(Spec *spec, const char *line, Error *error)
{
    char words[SETTINGS_BYTES], *rest = NULL;
    Settings settings = {0};
    snprintf(words, sizeof words, "%s", line);
    for (char *name = strtok_r(words, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        const int id = setting_find(name + 2, error);
        if (id < 0 || !settings_set(&settings, (SettingId)id, strtok_r(NULL, " ", &rest), error))
            return false;
    }
    return spec_resolve(spec, &settings, error);
}

static inline Spec spec_of(const char *line)
{
    Spec spec = {0};
    Error error = {0};
    if (!try_spec(&spec, line, &error))
        fail_msg("%s: %s", line, error.message);
    return spec;
}

static inline SettingId setting_named(const char *name)
{
    const SettingId id = setting_find(name, &(Error){0});
    assert_int_not_equal(id, NO_SETTING);
    return id;
}

/* One of the numbers that a chain's setting has. */
static inline double number_of(const Spec *spec, const char *name, int index)
{
    double values[MAX_LEVELS];
    assert_in_range(index, 0, spec_numbers(spec, setting_named(name), values) - 1);
    return values[index];
}

#endif
