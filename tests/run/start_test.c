/* Chosen and scattered starts. */
#include "tests/support/measured.h"

#include "metastab/core/start.h"
#include "metastab/exact/theory.h"
#include "metastab/measure/measure.h"

static int well_of(const Ensemble *ensemble, int walker, int replica)
{
    return sighting_of(ensemble, walker, replica).well;
}

static Answer answer_for(const char *line, Quantity quantity)
{
    const Spec spec = spec_of(line);
    return theory_answer(&spec, quantity, 10);
}

TEST(a_start_is_a_point_or_a_well_however_it_is_typed)
{
    static const char *const counts[] = {"6,3,1", "0.6,0.3,0.1", "[60,30,10]", "c(3/5,.3,1e-1)",
                                         "(6,3,1)"};
    for (int i = 0; i < LENGTH(counts); i++)
        assert_true(same_state(&chain_of("--n 10 --start %s", counts[i])->model.start,
                               &(State){.count = {6, 3, 1}}));
    static const char *const places[] = {"18", "right", "RIGHT", "well2", "well-2", "2*9"};
    for (int i = 0; i < LENGTH(places); i++)
        assert_within(chain_of("--model valley --start %s", places[i])->model.start.x, 18, 0);
    assert_int_equal(chain_of("--model ising --n 10 --start −0.4")->model.start.count[1], 3);
    assert_within(chain_of("--model mixture --start 0.3")->model.start.x, 0.3, 0);
    /* The other 16 coordinates each have a variance of σ². */
    assert_close(chain_of("--model mixture --dimensions 17 --start 1")->model.start.real[1], 0.8,
                 1e-12);
}

TEST(a_bad_start_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"--start 1,2", "each of the 3 colours"},
        {"--start 1,-1,1", "0 or more"},
        {"--start orderd", "did you mean 'ordered'"},
        {"--model ising --start 1.5", "from -1 to 1"},
        {"--model ising --start -0,5", "decimal comma"},
        {"--model valley --start 19", "from -12 to 18"},
        {"--model valley --start well3", "from 1 to 2"},
        {"--model mixture --start rigth", "did you mean 'right'"},
        {"--model mixture --start scatered", "did you mean 'scattered'"},
        {"--model mixture --start 1/0", "finite"},
        {"--model valley --start 3 --restrict home", "outside S"},
        {"--start 1,2,3 --restrict sorted", "not sorted"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        Spec spec;
        Error error = {0};
        assert_false(try_spec(&spec, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(the_usual_s_follows_only_a_majority_of_the_first_colour)
{
    assert_close(answer_for("--n 30 --start 8,1,1", QUANTITY_HOME_MASS).value,
                 answer_for("--n 30 --start ordered", QUANTITY_HOME_MASS).value, 0);
    assert_close(answer_for("--n 30 --start 4,3,3", QUANTITY_HOME_MASS).value,
                 answer_for("--n 30", QUANTITY_HOME_MASS).value, 0);
    assert_string_equal(answer_for("--n 30 --start 1,8,1", QUANTITY_HOME_MASS).reason,
                        START_OUTSIDE);
}

/* At β = 0 a step goes each way with ½, and is refused at the wall. From k places before the exit,
 * on a slope of L, the wait is then k (2L + 1 - k). */
TEST(the_wait_is_from_the_chosen_start)
{
    const Spec spec = spec_of("--model valley --beta 0 --start -3 --walkers 4000");
    assert_close(theory_answer(&spec, QUANTITY_ESCAPE_TIME, 0).value, 3 * (25 - 3), 1e-12);
    const RunRequest request = {.steps = 100000, .until_escape = true, .threads = 1};
    json_t *result = measure_run(&spec, &request, NULL, &(Error){0});
    assert_within(json_real_value(json_object_get(result, "escape_time")), 66,
                  4 * json_real_value(json_object_get(result, "escape_time_stderr")));
    json_decref(result);
}

TEST(scattered_walkers_take_the_wells_in_turn_as_their_number_grows)
{
    static const char *const schemes[] = {"single", "tempering", "swapping"};
    for (int i = 0; i < LENGTH(schemes); i++) {
        Ensemble *ensemble = NULL;
        for (int walkers = 1; walkers < 100; walkers *= 9) {
            const Chain *chain = chain_of("--n 60 --start scattered --levels 3 --scheme %s "
                                          "--walkers %d",
                                          schemes[i], walkers);
            ensemble = ensemble ? ensemble_adopt(chain, ensemble, 0) : ensemble_new(chain, 1, 0);
            for (int walker = 0; walker < walkers; walker++)
                for (int replica = 0; replica < ensemble->replicas; replica++)
                    assert_int_equal(well_of(ensemble, walker, replica), walker % 4);
        }
        ensemble_free(ensemble);
    }
}

TEST(they_keep_to_the_restriction)
{
    assert_int_equal(chain_of("--start scattered --restrict home")->model.start_count, 1);
    for (int n = 60; n < 63; n++)
        assert_int_equal(
            chain_of("--n %d --start scattered --restrict sorted", n)->model.start_count, 2);
    const Chain *chain = chain_of("--beta 4 --start scattered --restrict home --home s1<1/2");
    Ensemble *ensemble = ensemble_new(chain, 40, 0);
    for (int walker = 0; walker < 40; walker++)
        assert_int_equal(well_of(ensemble, walker, 0), 1 + walker % 2);
    ensemble_free(ensemble);
}

/* Means of ±1 and a width of 0.1 leave R-hat near √(1 + 1/0.01). Each walker is one sample, even
 * where many share a row of the ledger. */
TEST(the_diagnostics_catch_scattered_walkers_that_are_stuck)
{
    const Measured two =
        measure(chain_of("--model mixture --sigma 0.1 --start scattered"), 64, 4000, 0);
    assert_close(two.found.r_hat, sqrt(101), 0.03);
    assert_int_equal(two.found.verdict, VERDICT_STUCK);
    const Measured three = measure(
        chain_of("--model mixture --means -2,0,2 --sigma 0.1 --start scattered"), 768, 1000, 0);
    assert_close(three.found.effective_samples, 768, 0.1);
    const Measured lopsided = measure(
        chain_of("--model mixture --sigma 0.1 --weights 999,1 --start scattered"), 8, 1000, 0);
    assert_int_equal(lopsided.found.verdict, VERDICT_STUCK);
    const Measured free =
        measure(chain_of("--model mixture --sigma 0.5 --start scattered"), 8, 20000, 0);
    assert_within(free.found.r_hat, 1, 0.01);
    assert_int_equal(free.found.verdict, VERDICT_MIXED);
}

TEST(an_answer_that_needs_one_start_says_so)
{
    const char *const line = "--model valley --left 4 --right 5 --start scattered --walkers 4001";
    assert_contains(answer_for(line, QUANTITY_MIXING_TIME).reason, "scattered");
    assert_contains(answer_for(line, QUANTITY_DISTANCE).reason, "scattered");
    assert_contains(
        answer_for("--n 20 --beta 4 --start scattered --home s1<1/2", QUANTITY_ESCAPE_TIME).reason,
        "scattered");
    const Spec spec = spec_of(line);
    const RunRequest request = {.steps = 100000, .until_escape = true, .threads = 1};
    json_t *result = measure_run(&spec, &request, NULL, &(Error){0});
    assert_int_equal(json_integer_value(json_object_get(result, "started_home")), 2001);
    assert_within(json_real_value(json_object_get(result, "escape_time")),
                  answer_for(line, QUANTITY_ESCAPE_TIME).value,
                  4 * json_real_value(json_object_get(result, "escape_time_stderr")));
    json_decref(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_start_is_a_point_or_a_well_however_it_is_typed),
        cmocka_unit_test(a_bad_start_is_refused_with_its_cause),
        cmocka_unit_test(the_usual_s_follows_only_a_majority_of_the_first_colour),
        cmocka_unit_test(the_wait_is_from_the_chosen_start),
        cmocka_unit_test(scattered_walkers_take_the_wells_in_turn_as_their_number_grows),
        cmocka_unit_test(they_keep_to_the_restriction),
        cmocka_unit_test(the_diagnostics_catch_scattered_walkers_that_are_stuck),
        cmocka_unit_test(an_answer_that_needs_one_start_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
