/* The theory service on its own thread. */
#include "tests/support/check.h"

#include "metastab/exact/theory.h"

#include <poll.h>

static TheoryRequest everything_of(const char *settings)
{
    return (TheoryRequest){.chain_count = 1,
                           .spec = {spec_of(settings)},
                           .wants = {2 * WANT_SPECTRUM - 1},
                           .warp_step = 1};
}

static const TheoryResults *await(Theory *theory)
{
    const TheoryResults *results = theory_results(theory);
    while (results->busy) {
        assert_int_equal(poll(&(struct pollfd){theory_descriptor(theory), POLLIN, 0}, 1, 60000), 1);
        results = theory_results(theory);
    }
    return results;
}

TEST(the_latest_request_wins)
{
    Theory *theory = theory_new(THREADED);
    TheoryRequest request = everything_of("--n 1000");
    theory_request(theory, &request);
    for (int round = 0; round < 200; round++) {
        request = everything_of(round % 7 ? "--model valley --left 8" : "--n 30");
        request.warp_step = 1 + round * 50;
        theory_request(theory, &request);
        const Answer time = theory_results(theory)->chain[0].answer[QUANTITY_ESCAPE_TIME];
        if (time.progress)
            assert_close(time.value, round % 7 ? 2008 : 71.8487746798, 1e-9);
        poll(&(struct pollfd){theory_descriptor(theory), POLLIN, 0}, 1, 1);
    }
    const TheoryResults *results = await(theory);
    assert_close(results->chain[0].warp.step, request.warp_step, 0);
    assert_close(results->chain[0].answer[QUANTITY_ESCAPE_TIME].value, 2008, 1e-12);

    const Count serial = results->serial;
    request.spec[0].walkers = 50;
    request.spec[0].view.speed = 3;
    theory_request(theory, &request);
    assert_int_equal(theory_results(theory)->serial, serial);
    assert_int_equal(poll(&(struct pollfd){theory_descriptor(theory), POLLIN, 0}, 1, 0), 0);
    request = everything_of("--n 1000");
    theory_request(theory, &request);
    theory_free(theory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_latest_request_wins)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
