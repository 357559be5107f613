#include "tests/support/check.h"

#include "metastab/tui/pacer.h"

enum { FPS = 60, SPAN = 20, SMALL = 100, LARGE = 4000 };

typedef struct {
    Seconds transfer;  /* of one frame */
    Seconds distance;  /* there and back */
    Seconds deaf_from; /* when the terminal stops answering */
} Link;

typedef struct {
    double fps;
    Seconds backlog; /* the longest that a frame waited behind others, after the first seconds */
    int probes;
} Outcome;

/* A screen that is always stale, on a simulated clock. */
static Outcome simulate(Link link, int cells)
{
    static Seconds reply_at[SPAN * FPS * 2];
    Pacer pacer = {0};
    Outcome outcome = {0};
    int answered = 0, promised = 0;
    Seconds link_free = 0;
    for (int tick = 0; tick < SPAN * 1000; tick++) {
        const Seconds now = tick / 1000.0;
        for (; answered < promised && reply_at[answered] <= now; answered++)
            pacer_reply(&pacer, now);
        if (now < pacer_due(&pacer, false))
            continue;
        if (now >= SPAN / 2.0) {
            outcome.fps += 2.0 / SPAN;
            outcome.backlog = fmax(outcome.backlog, link_free - now);
        }
        link_free = fmax(link_free, now) + link.transfer;
        const bool probed = pacer_send(&pacer, cells, FPS, now);
        outcome.probes += probed;
        if (probed && now < link.deaf_from)
            reply_at[promised++] = link_free + link.distance;
    }
    return outcome;
}

TEST(a_near_terminal_gets_every_frame)
{
    assert_within(simulate((Link){0.002, 0, INFINITY}, LARGE).fps, FPS, 0.5);
}

TEST(a_slow_link_drops_frames_and_queues_none)
{
    const Outcome outcome = simulate((Link){0.125, 0.02, INFINITY}, LARGE);
    assert_within(outcome.fps, 1 / 0.145, 0.5);
    assert_within(outcome.backlog, 0, 1e-9);
}

TEST(small_frames_overlap_on_a_long_link)
{
    assert_true(simulate((Link){0.001, 0.1, INFINITY}, SMALL).fps > 25);
}

TEST(a_terminal_that_never_answers_is_asked_once)
{
    const Outcome outcome = simulate((Link){0.002, 0, 0}, LARGE);
    assert_within(outcome.fps, FPS, 0.5);
    assert_int_equal(outcome.probes, 1);
}

TEST(a_terminal_that_stops_answering_does_not_freeze)
{
    assert_within(simulate((Link){0.002, 0, 1}, LARGE).fps, FPS, 0.5);
}

TEST(a_key_does_not_wait_for_the_last_frame)
{
    Pacer pacer = {0};
    pacer_reply(&pacer, 0);
    assert_true(pacer_send(&pacer, LARGE, FPS, 1));
    assert_true(pacer_due(&pacer, false) > 1.5);
    assert_true(pacer_due(&pacer, true) < 1.005);
    assert_true(pacer_send(&pacer, LARGE, FPS, 1.005));
    assert_true(pacer_due(&pacer, true) > 1.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_near_terminal_gets_every_frame),
        cmocka_unit_test(a_slow_link_drops_frames_and_queues_none),
        cmocka_unit_test(small_frames_overlap_on_a_long_link),
        cmocka_unit_test(a_terminal_that_never_answers_is_asked_once),
        cmocka_unit_test(a_terminal_that_stops_answering_does_not_freeze),
        cmocka_unit_test(a_key_does_not_wait_for_the_last_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
