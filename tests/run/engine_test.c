/* The engine, used as a library by a program that has no terminal and draws nothing. */
#include "tests/support/check.h"

#include "metastab/base/mailbox.h"
#include "metastab/live/service.h"
#include "metastab/measure/measure.h"

#include <gsl/gsl_sf_exp.h>
#include <sys/resource.h>

/* Its values were found by other methods, in exact_reference.tsv. */
#define VALLEY "--model valley --base 2 --left 8 --right 12 --walkers 4000"
#define GAP 0.000263720654526
#define ESCAPE_TIME 2008

static double field_of(const json_t *result, const char *name)
{
    const json_t *field = json_object_get(result, name);
    assert_true(json_is_number(field));
    return json_number_value(field);
}

TEST(it_solves_for_a_gap)
{
    const Spec spec = spec_of(VALLEY);
    const ExactRequest request = {.count = 1, .quantity = {QUANTITY_GAP}, .at = NAN};
    json_t *result = measure_exact(&spec, &request, NULL, &(Error){0});
    assert_close(field_of(result, "gap"), GAP, 1e-8);
    json_decref(result);
}

TEST(it_measures_an_escape_time)
{
    const Spec spec = spec_of(VALLEY);
    const RunRequest request = {.steps = 1000000, .until_escape = true, .threads = 2};
    json_t *result = measure_run(&spec, &request, NULL, &(Error){0});
    const double standard_error = ESCAPE_TIME / sqrt(spec.walkers); /* of an exponential */
    assert_within(field_of(result, "censored"), 0, 0);
    assert_within(field_of(result, "escape_time"), ESCAPE_TIME, 4 * standard_error);
    assert_close(field_of(result, "escape_time_stderr"), standard_error, 0.15);
    json_decref(result);
}

TEST(it_runs_a_plan)
{
    LiveService *service = live_new(OFFLINE, 1);
    live_submit(service,
                &(Plan){.revision = 1, .chain_count = 1, .chain = {{.spec = spec_of(VALLEY)}}},
                false);
    live_run(service, 100);
    assert_int_equal(live_snapshot(service)->chain[0].steps, 100);
    live_free(service);
}

TEST(a_cancelled_measurement_gives_an_error)
{
    const Spec spec = spec_of(VALLEY);
    const Cancel cancel = true;
    Error of_run = {0}, of_exact = {0};
    assert_null(measure_run(&spec, &(RunRequest){.steps = 100}, &cancel, &of_run));
    assert_null(measure_exact(&spec, &(ExactRequest){.at = NAN}, &cancel, &of_exact));
    assert_string_equal(of_run.message, "interrupted");
    assert_string_equal(of_exact.message, "interrupted");
}

TEST(an_underflow_in_gsl_does_not_abort)
{
    assert_within(gsl_sf_exp(-1e4), 0, 0);
}

static jmp_buf rescue;
static char last_words[200];

static void leave(const char *message)
{
    snprintf(last_words, sizeof last_words, "%s", message);
    longjmp(rescue, 1);
}

TEST(the_program_decides_what_follows_when_descriptors_run_out)
{
    static Mailbox mailbox;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    set_fatal_handler(leave);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}), 0);
    if (setjmp(rescue) == 0)
        mailbox_open(&mailbox, NULL, NULL);
    setrlimit(RLIMIT_NOFILE, &usual);
    set_fatal_handler(NULL);
    assert_contains(last_words, "pipe: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_solves_for_a_gap),
        cmocka_unit_test(it_measures_an_escape_time),
        cmocka_unit_test(it_runs_a_plan),
        cmocka_unit_test(a_cancelled_measurement_gives_an_error),
        cmocka_unit_test(an_underflow_in_gsl_does_not_abort),
        cmocka_unit_test(the_program_decides_what_follows_when_descriptors_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
