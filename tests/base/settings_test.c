#include "tests/support/check.h"

#include "metastab/base/text.h"
#include "metastab/expression/formula.h"
#include "models/mixture/mixture.h"

static bool resolve(Spec *spec, const char *model, const char *name, const char *value,
                    Error *error)
{
    Settings settings = {0};
    assert_true(settings_set(&settings, SETTING_MODEL, model, error));
    const int id = setting_find(name, error);
    return id >= 0 && settings_set(&settings, (SettingId)id, value, error) &&
           spec_resolve(spec, &settings, error);
}

static Spec with(const char *model, const char *name, const char *value)
{
    Spec spec = {0};
    Error error = {0};
    if (!resolve(&spec, model, name, value, &error))
        fail_msg("%s = %s: %s", name, value, error.message);
    return spec;
}

static double field_of(Spec spec, int colour)
{
    return number_of(&spec, "field", colour);
}

TEST(defaults_follow_the_model)
{
    assert_close(spec_of("").model.beta, 4 * log(2), 1e-15);
    assert_close(spec_of("--q 10").model.beta, 2.25 * log(9), 1e-15);
    assert_close(spec_of("--model ising").model.beta, 1.5, 0);
    assert_within(spec_of("--beta betas").model.beta, 2.745644, 1e-6);
    assert_close(spec_of("--ladder geometric").ladder.t[0], 0.05, 0);
    const Spec mixture = spec_of("--model mixture --sigma 0.1,0.3");
    assert_int_equal(mixture.ladder.shape, LADDER_GEOMETRIC);
    assert_close(mixture.ladder.t[0], 0.09, 1e-15);
    assert_close(spec_of("--model mixture --sigma 2").ladder.t[0], 0.5, 0);
    assert_true(spec_of("--seed 18446744073709551615").seed == UINT64_MAX);
}

TEST(numbers_read_however_they_are_typed)
{
    static const char *const thousands[] = {"1000",   "1e3",   "10^3",     "10**3", " 1000\r",
                                            "“1000”", "2*500", "10 × 100", "1E3",   "\u00a01000\t"};
    for (int i = 0; i < LENGTH(thousands); i++)
        assert_int_equal(with("potts", "N", thousands[i]).model.n, 1000);
    assert_close(with("potts", "β", "1.02*βc").model.beta, 1.02 * 4 * log(2), 1e-15);
    assert_close(with("POTTS", "Beta", "4*LN(2)").model.beta, 4 * log(2), 1e-15);
    assert_close(field_of(with("ising", "field", "−0.25"), 0), -0.25, 0);
    const Spec narrow = with("mixture", "σ", "1 / 4");
    assert_close(mixture_of(&narrow.model)->sigma[1], 0.25, 0);
    assert_close(field_of(with("potts", "field", "0 -0.01 1 - 0.5"), 1), -0.01, 0);
}

TEST(lists_read_however_they_are_typed)
{
    static const char *const ladders[] = {"0,0.5,1",     "0 0.5 1",  "[0, 0.5, 1]",  "c(0, 0.5, 1)",
                                          "1,  1/2 , 0", "0\t.5\t1", "0,max(0,.5),1"};
    const Spec clean = with("potts", "ladder", ladders[0]);
    assert_int_equal(clean.ladder.levels, 3);
    for (int i = 1; i < LENGTH(ladders); i++) {
        const Spec typed = with("potts", "ladder", ladders[i]);
        assert_memory_equal(&typed, &clean, sizeof clean);
    }
}

TEST(bad_values_name_their_cause)
{
    static const char *const cases[][4] = {
        {"potts", "beta", "2,75", "decimal comma"},
        {"potts", "ladder", "0,05,1", "decimal comma"},
        {"potts", "ladder", "0,25 0,5 1", "decimal comma"},
        {"mixture", "sigma", "0,2", "decimal comma"},
        {"ising", "field", "0,5", "decimal comma"},
        {"potts", "betta", "1", "did you mean 'beta'"},
        {"potts", "setp", "1", "did you mean 'step'"},
        {"potts", "move", "glaubr", "did you mean 'glauber'"},
        {"potts", "ladder", "1,2,4,8", "type 1,1/2,1/4,1/8"},
        {"potts", "ladder", "300 400", "type 1,300/400"},
        {"potts", "ladder", "0,1.5,2.8", "over the target's"},
        {"potts", "ladder", "0,5,1", "decimal comma"},
        {"potts", "hottest", "10", "type 1/10"},
        {"potts", "temperature", "2", "beta, which is 1/T"},
        {"mixture", "Variance", "4", "sigma, which is the square root"},
        {"potts", "move", "parallel-tempering", "a choice of scheme"},
        {"potts", "scheme", "annealing", "use single, tempering or swapping"},
        {"potts", "beta", "rnd()", "unknown function 'rnd'"},
        {"potts", "move", "langevin", "mixture"},
        {"potts", "ladder", "0,0.5,0.5,1", "repeated"},
        {"potts", "ladder", "0,0.5", "t = 1"},
        {"potts", "ladder", "1", "two levels"},
        {"mixture", "ladder", "0,1", "no law at t = 0"},
        {"potts", "dampening", "t=0", "an ="},
        {"potts", "dampening", "t", "d(1)"},
        {"potts", "dampening", "ln(t)", "no finite value"},
        {"potts", "n", "100001", "limit"},
        {"potts", "n", "2.5", "whole"},
        {"potts", "q", "13", "limit"},
        {"potts", "levels", "257", "limit"},
        {"potts", "walkers", "1e6+1", "limit"},
        {"potts", "seed", "18446744073709551616", "limit"},
        {"potts", "beta", "3 e4", "not a number"},
        {"potts", "beta", "3 e4", "not a number"},
        {"potts", "beta", "nan", "no finite value"},
        {"potts", "beta", "", "needs a value"},
        {"potts", "beta", "\xff", "UTF-8"},
        {"potts", "beta", "\x1b[2J", "\\x1b"},
        {"potts", "field", "0.1,0.2", "3 are needed"},
        {"potts", "move", "hmc", "mixture"},
        {"valley", "move", "glauber", "spins"},
        {"valley", "restrict", "sorted", "spins"},
        {"mixture", "means", "1,-1", "ascend"},
        {"mixture", "means", "1", "two"},
        {"mixture", "beta", "betac", "no finite value"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        Spec spec;
        Error error = {0};
        assert_false(resolve(&spec, cases[i][0], cases[i][1], cases[i][2], &error));
        assert_int_equal(error.status, STATUS_BAD_INPUT);
        assert_contains(error.message, cases[i][3]);
    }
}

TEST(nothing_is_suggested_where_nothing_is_near)
{
    static const char *const cases[][3] = {{"colour", "3", "did you mean"},
                                           {"x", "3", "did you mean"},
                                           {"field", "0,20,0", "comma"},
                                           {"means", "1e9,2e9", "comma"},
                                           {"weights", "0,1", "comma"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        Spec spec;
        Error error = {0};
        assert_false(resolve(&spec, "potts", cases[i][0], cases[i][1], &error));
        assert_null(strstr(error.message, cases[i][2]));
    }
}

TEST(the_fields_own_names_work)
{
    static const char *const cases[][3] = {{"scheme", "parallel-tempering", "swapping"},
                                           {"scheme", "Replica Exchange", "swapping"},
                                           {"scheme", "simulated_tempering", "tempering"},
                                           {"move", "Gibbs", "glauber"},
                                           {"move", "heat-bath", "glauber"},
                                           {"model", "Curie–Weiss", "ising"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        const Spec theirs = with("potts", cases[i][0], cases[i][1]);
        const Spec ours = with("potts", cases[i][0], cases[i][2]);
        assert_memory_equal(&theirs, &ours, sizeof ours);
    }
    const Spec langevin = with("mixture", "move", "Langevin");
    const Spec mala = spec_of("--model mixture --move mala");
    assert_memory_equal(&langevin, &mala, sizeof mala);
}

TEST(bad_combinations_are_refused)
{
    static const char *const cases[][2] = {
        {"--move swendsen-wang --scheme tempering --dampening entropy", "undefined"},
        {"--scheme swapping --levels 256 --walkers 1e6", "2 GB"},
        {"--q 2 --n 9 --restrict home", "outside S"},
        {"--ladder geometric --hottest 0", "above 0"},
        {"--ladder 0,1 --levels 5", "typed ladder"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        Spec spec;
        Error error = {0};
        assert_false(try_spec(&spec, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_spec_written_out_resolves_to_itself)
{
    static const char *const lines[] = {
        "--q 4 --field 0.1,0,1/3,0 --scheme tempering --ladder 0,1/7,1 --dampening s*(1-t)^2",
        "--model mixture --means -1,0,2 --sigma 0.1,0.2,1/3 --weights 1,2,4 --speed max --move hmc",
        "--model ising --field 0.05 --scheme swapping --swaps even-odd --seed 12345678901234567890",
    };
    for (int i = 0; i < LENGTH(lines); i++) {
        const Spec spec = spec_of(lines[i]);
        Settings settings = {0};
        Error error;
        EACH_SETTING (id) {
            char text[SETTINGS_BYTES];
            spec_text(&spec, id, text, sizeof text);
            if (spec_uses(&spec, id))
                assert_true(settings_set(&settings, id, text, &error));
        }
        Spec again;
        assert_true(spec_resolve(&again, &settings, &error));
        assert_memory_equal(&again, &spec, sizeof spec);
    }
}

TEST(visible_text_is_cut_between_characters)
{
    char out[8];
    text_visible(out, sizeof out, "ββββ");
    assert_string_equal(out, "βββ");
    text_visible(out, sizeof out, "a\x1b\x1b");
    assert_string_equal(out, "a\\x1b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_follow_the_model),
        cmocka_unit_test(numbers_read_however_they_are_typed),
        cmocka_unit_test(lists_read_however_they_are_typed),
        cmocka_unit_test(bad_values_name_their_cause),
        cmocka_unit_test(nothing_is_suggested_where_nothing_is_near),
        cmocka_unit_test(the_fields_own_names_work),
        cmocka_unit_test(bad_combinations_are_refused),
        cmocka_unit_test(a_spec_written_out_resolves_to_itself),
        cmocka_unit_test(visible_text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
