/* What the panels with a time axis must show. */
#include "tests/support/stage.h"

enum { COLUMNS = 80, ROWS = 24, MOST_SPOTS = 4096 };

/* A smooth canvas that keeps the solid lines, and the walker. */
typedef struct {
    Canvas canvas;
    int calls, count, markers;
    Spot spot[MOST_SPOTS];
    Ink ink[MOST_SPOTS];
    double hot_y, cold_y;
} Sketch;

static void keep_line(Canvas *canvas, const Spot *spots, int count, Ink ink, Stroke stroke)
{
    Sketch *sketch = (Sketch *)canvas;
    sketch->calls++;
    for (int i = 0; i < count && stroke == STROKE_SOLID; i++) {
        assert_in_range(sketch->count, 0, MOST_SPOTS - 1);
        sketch->ink[sketch->count] = ink;
        sketch->spot[sketch->count++] = spots[i];
    }
}

static void count_fill(Canvas *canvas, Box box __attribute__((unused)),
                       Ink ink __attribute__((unused)))
{
    ((Sketch *)canvas)->calls++;
}

static void count_marker(Canvas *canvas, Spot centre __attribute__((unused)),
                         Marker marker __attribute__((unused)), Ink ink __attribute__((unused)))
{
    ((Sketch *)canvas)->markers++;
}

static void find_labels(Canvas *canvas, Spot corner, const char *text,
                        Ink ink __attribute__((unused)), TextStyle style __attribute__((unused)))
{
    if (!strcmp(text, "hot"))
        ((Sketch *)canvas)->hot_y = corner.y + 0.5;
    if (!strcmp(text, "cold"))
        ((Sketch *)canvas)->cold_y = corner.y + 0.5;
}

/* It lasts until the next call. */
static const Sketch *sketch_of(const Stage *stage)
{
    static const CanvasType type = {
        .line = keep_line, .fill = count_fill, .marker = count_marker, .text = find_labels};
    static Sketch sketch;
    const Box bounds = {0, 0, COLUMNS, ROWS};
    sketch = (Sketch){.canvas = {&type, bounds, bounds, {{0.05, 0.025}, 2, .smooth = true}}};
    screen_draw(&sketch.canvas, &stage->screen);
    return &sketch;
}

TEST(a_fast_walker_is_seen_to_heat_change_well_and_cool)
{
    Stage *stage =
        stage_new("--model valley --left 40 --right 60 --scheme tempering --levels 8", 60000);
    stage_show(stage, "temperature", 0);
    const Sketch *sketch = sketch_of(stage);
    const int last = sketch->count - 1;
    assert_within(sketch->spot[0].y, sketch->cold_y, 1e-9);
    assert_within(sketch->spot[last].y, sketch->cold_y, 1e-9);
    assert_true(sketch->spot[last].x - sketch->spot[0].x > 0.7 * COLUMNS);
    assert_int_not_equal(sketch->ink[0], sketch->ink[last]);
    int change = 0;
    while (sketch->ink[change] == sketch->ink[0])
        change++;
    assert_within(sketch->spot[change].y, sketch->hot_y, 3);
    assert_in_range(sketch->calls, 2, 40);
    assert_contains(stage_text(stage, COLUMNS, ROWS), "one crossing");
    assert_contains(stage->text, "time spent");
    stage_free(stage);
}

TEST(a_slow_walk_is_live_and_most_frames_move_only_its_head)
{
    enum { FRAMES = 60, WORK = 400 };
    Stage *stage = stage_new("--model mixture --scheme tempering --levels 32", 0);
    stage_show(stage, "temperature", 0);
    static Snapshot running;
    int scrolls = 0;
    Spot before = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        stage_run(stage, frame ? WORK / 40 : WORK * 2);
        running = *stage->screen.snapshot;
        running.work_rate = 30;
        stage->screen.snapshot = &running;
        const Spot early = sketch_of(stage)->spot[5];
        scrolls += early.x != before.x || early.y != before.y;
        before = early;
    }
    assert_in_range(scrolls, 2, FRAMES / 5);
    assert_contains(stage_text(stage, COLUMNS, ROWS), "coloured by well");
    stage_free(stage);
}

TEST(rivals_are_all_held_if_one_is_too_quick)
{
    Stage *stage = stage_new("--model mixture --scheme tempering --levels 6|"
                             "--model mixture --scheme tempering --levels 64",
                             100000);
    stage->screen.side_bar_hidden = true;
    const char *first = strstr(stage_text(stage, COLUMNS, 40), "crossing: ");
    assert_non_null(first);
    assert_contains(first + 1, "crossing: ");
    stage_free(stage);
}

TEST(the_trace_plot_dwells_and_jumps)
{
    Stage *stage = stage_new("--model mixture --sigma 0.25", 70000);
    stage_show(stage, "order", 0);
    const Sketch *sketch = sketch_of(stage);
    int jumps = 0;
    for (int i = 1; i < sketch->count; i++)
        jumps += sketch->ink[i] != sketch->ink[i - 1];
    assert_in_range(jumps, 3, 20);
    assert_in_range(sketch->count, 10 * jumps, 400);
    assert_in_range(sketch->calls, jumps, 50);
    stage_free(stage);
}

TEST(a_page_that_leads_with_a_strip_makes_it_the_largest)
{
    Stage *stage = stage_new("--model mixture", 100);
    Screen *screen = &stage->screen;
    screen->slot[1] = screen->slot[0];
    screen->slot[0] = screen->slot[2];
    screen->slot_count = 2;
    screen->caption.text = "Two\nrows";
    int rows[2] = {0};
    for (int row = 0; row < ROWS; row++) {
        const Hit hit = screen_hit(screen, COLUMNS, ROWS, 1, row);
        rows[hit.slot] += hit.kind == HIT_PANEL || hit.kind == HIT_STATE;
    }
    assert_in_range(rows[0], 11, ROWS);
    assert_in_range(rows[1], 7, rows[0] - 1);
    stage_free(stage);
}

TEST(a_hidden_well_is_not_given_away)
{
    Stage *stage = stage_new("--model mixture --means 100,102 --sigma 0.1", 10000);
    stage_show(stage, "order", 0);
    stage->screen.slot[1] = (Slot){panel_find("histogram", &(Error){0}), 0, 0};
    stage->screen.slot_count = 2;
    stage->screen.zoomed = stage->screen.bare = false;
    stage->screen.side_bar_hidden = true;
    assert_contains(stage_text(stage, COLUMNS, ROWS), "Mixture");
    assert_contains(stage->text, "102");
    stage->screen.exact_hidden = true;
    stage_text(stage, COLUMNS, ROWS);
    static const char *const clues[] = {"Mixture", "102", "left", "right"};
    for (int i = 0; i < LENGTH(clues); i++)
        assert_null(strstr(stage->text, clues[i]));
    stage_free(stage);
}

TEST(the_cue_to_vote_always_fits)
{
    Stage *stage = stage_new("--q 12 --n 100000 --beta 2.345 --field 1,0,0,0,0,0,0,0,0,0,0,2", 0);
    stage->screen.exact_hidden = stage->screen.side_bar_hidden = true;
    stage->screen.speed = 12345;
    assert_contains(stage_text(stage, COLUMNS, ROWS), "answers hidden");
    assert_contains(stage->text, "q=12");
    stage_free(stage);
}

TEST(a_strip_shows_its_set_up_before_the_first_step)
{
    Stage *stage = stage_new("--model mixture --scheme swapping", 0);
    static const struct {
        const char *name;
        int view;
    } strips[] = {{"temperature", 0}, {"order", 0}, {"order", 1}};
    for (int i = 0; i < LENGTH(strips); i++) {
        stage_show(stage, strips[i].name, strips[i].view);
        assert_int_equal(sketch_of(stage)->markers, 1);
        assert_null(strstr(stage_text(stage, COLUMNS, ROWS), "no steps"));
        assert_contains(stage->text, "╵0");
    }
    stage_free(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_walker_is_seen_to_heat_change_well_and_cool),
        cmocka_unit_test(a_slow_walk_is_live_and_most_frames_move_only_its_head),
        cmocka_unit_test(rivals_are_all_held_if_one_is_too_quick),
        cmocka_unit_test(the_trace_plot_dwells_and_jumps),
        cmocka_unit_test(a_page_that_leads_with_a_strip_makes_it_the_largest),
        cmocka_unit_test(a_hidden_well_is_not_given_away),
        cmocka_unit_test(the_cue_to_vote_always_fits),
        cmocka_unit_test(a_strip_shows_its_set_up_before_the_first_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
