/* The real program in each kind of terminal, and the ways in which pictures there go wrong. */
#include "tests/support/scratch.h"

#include "metastab/base/system.h"
#include "metastab/draw/palette.h"
#include "tests/support/emulator.h"

#include <signal.h>
#include <sys/wait.h>

#define MOVING "--threads 1 --model potts --n 90 --scheme tempering --walkers 8 --speed 3000 "

static const CellSize small = {8, 17};
static Emulator terminal;
static Pty *const pty = &terminal.pty;
static const TerminalKind *const both_codes[] = {&sixel_xterm, &kitty_terminal};
static Rgb *photograph;

static int finish(void **state __attribute__((unused)))
{
    emulator_finish(&terminal);
    free(photograph);
    photograph = NULL;
    return 0;
}

static bool is_pictured(void)
{
    return emulator_picture_cells(&terminal) > 0;
}

static bool is_in_cells(void)
{
    return emulator_picture_cells(&terminal) == 0 && emulator_shows(&terminal, "metastab");
}

static bool is_blank(void)
{
    return emulator_picture_cells(&terminal) == 0 && !emulator_shows(&terminal, "metastab");
}

static size_t pixel_count(void)
{
    return (size_t)terminal.columns * terminal.cell.width * terminal.rows * terminal.cell.height;
}

static bool is_as_photographed(void)
{
    return is_pictured() && !memcmp(photograph, terminal.pixels, pixel_count() * sizeof(Rgb));
}

static void take_photograph(void)
{
    free(photograph);
    photograph =
        memcpy(allocate(pixel_count(), sizeof(Rgb)), terminal.pixels, pixel_count() * sizeof(Rgb));
}

/* The code is named, since on a loaded machine the link may be judged slow. */
static void open_sized(TerminalKind kind, int columns, int rows, CellSize cell, const char *more)
{
    char arguments[200];
    snprintf(arguments, sizeof arguments, MOVING "--glyphs %s %s", kind.kitty ? "kitty" : "sixel",
             more);
    emulator_start(&terminal, kind, columns, rows, cell, arguments);
    assert_true(pty_await_that(pty, is_pictured));
}

static void open_pictured(TerminalKind kind, const char *more)
{
    open_sized(kind, 80, 24, small, more);
}

static void pause_and_photograph(void)
{
    pty_type(pty, " ");
    assert_true(pty_await_rest(pty));
    assert_true(is_pictured());
    take_photograph();
}

static void assert_nothing_amiss(void)
{
    assert_int_equal(terminal.seen.shifts, 0);
    assert_int_equal(terminal.seen.bad_images, 0);
    assert_int_equal(terminal.seen.stray_apcs, 0);
}

static bool shows_sextants(void)
{
    for (int i = 0; i < terminal.columns * terminal.rows; i++)
        if (terminal.places[i].code >= 0x1fb00 && terminal.places[i].code <= 0x1fb3b)
            return true;
    return false;
}

TEST(each_terminal_gets_the_finest_that_it_has)
{
    TerminalKind few_colours = sixel_xterm, nameless = sixel_xterm, old_tmux = sixel_xterm,
                 no_colour = kitty_terminal;
    few_colours.sixel_colours = 16;
    nameless.name = old_tmux.name = NULL;
    old_tmux.environment = "TERM=screen-256color";
    no_colour.environment = "NO_COLOR=1";
    const struct {
        TerminalKind kind;
        const char *arguments;
        Glyphs glyphs;
    } cases[] = {
        {sixel_xterm, MOVING, GLYPHS_SIXEL},
        {nameless, MOVING, GLYPHS_SIXEL},
        {foot_terminal, MOVING, GLYPHS_SIXEL},
        {kitty_terminal, MOVING, GLYPHS_KITTY},
        {konsole_terminal, MOVING, GLYPHS_KITTY},
        {vte_terminal, MOVING, GLYPHS_SEXTANTS},
        {plain_xterm, MOVING, GLYPHS_BLOCKS},
        {few_colours, MOVING, GLYPHS_BLOCKS},
        {tmux_terminal, MOVING, GLYPHS_BLOCKS},
        {old_tmux, MOVING, GLYPHS_BLOCKS},
        {tmux_terminal, MOVING "--glyphs kitty", GLYPHS_BLOCKS},
        {vte_terminal, MOVING "--glyphs sixel", GLYPHS_SEXTANTS},
        {foot_terminal, MOVING "--glyphs blocks", GLYPHS_BLOCKS},
        {kitty_terminal, MOVING "--theme terminal", GLYPHS_COUNT},
        {no_colour, MOVING, GLYPHS_COUNT},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const Glyphs glyphs = cases[i].glyphs;
        emulator_start(&terminal, cases[i].kind, 80, 24, small, cases[i].arguments);
        if (glyphs == GLYPHS_SIXEL || glyphs == GLYPHS_KITTY)
            assert_true(pty_await_that(pty, is_pictured));
        else
            assert_true(pty_await_frames(pty, 12) && pty_await_that(pty, is_in_cells));
        assert_int_equal(terminal.seen.sixels > 0, glyphs == GLYPHS_SIXEL);
        assert_int_equal(terminal.seen.kitty_images > 0, glyphs == GLYPHS_KITTY);
        if (glyphs != GLYPHS_COUNT)
            assert_int_equal(shows_sextants(), glyphs == GLYPHS_SEXTANTS);
        assert_nothing_amiss();
    }
}

TEST(a_terminal_that_does_not_answer_moves_in_cells)
{
    emulator_start(&terminal, foot_terminal, 80, 24, small, MOVING);
    pty->mute = true;
    assert_true(pty_await_frames(pty, 20) && pty_await_that(pty, is_in_cells));
    assert_int_equal(terminal.seen.sixels, 0);
}

TEST(answers_that_come_a_byte_at_a_time_are_no_keys)
{
    emulator_start(&terminal, konsole_terminal, 80, 24, small, MOVING "--glyphs kitty");
    terminal.stammers = true;
    assert_true(pty_await_that(pty, is_pictured));
    pty_type(pty, "q");
    assert_true(pty_await_end(pty));
    assert_int_equal(pty->status, 0);
    assert_contains(scratch_read("metastab/resume.md", NULL), "\nn = 90\n");
    assert_null(pty_find(pty, " → "));
}

TEST(a_slow_link_gets_cells_unless_pixels_are_asked_for)
{
    emulator_start(&terminal, foot_terminal, 80, 24, small, MOVING);
    pty->link_rate = 2e6 / 8;
    assert_true(pty_await_frames(pty, 30) && pty_await_that(pty, is_in_cells));
    assert_int_equal(terminal.seen.sixels, 0);
    pty_type(pty, "G");
    assert_true(pty_await_that(pty, is_pictured));
}

TEST(one_stall_does_not_pass_for_a_slow_link)
{
    emulator_start(&terminal, foot_terminal, 80, 24, small, MOVING);
    terminal.stalls_at = 5; /* after the filler */
    assert_true(pty_await_that(pty, is_pictured));
    assert_true(terminal.attribute_requests >= 7);
}

TEST(a_chosen_kind_of_glyphs_needs_no_filler)
{
    open_pictured(foot_terminal, "");
    assert_true(pty_await_frames(pty, 5));
    assert_null(memchr(pty->output, 0, pty->arrived));
}

TEST(a_link_that_slows_down_goes_back_to_cells)
{
    open_pictured(foot_terminal, "");
    pty_type(pty, ":glyphs auto\r");
    assert_true(pty_await(pty, "auto") && pty_await_frames(pty, 5) &&
                pty_await_that(pty, is_pictured));
    pty->link_rate = 1e5;
    pty_type(pty, "TTT");
    for (Count frame = 0; frame < 40 && !is_in_cells(); frame++) {
        pty_type(pty, frame % 2 ? ":theme dark\r" : ":theme light\r");
        assert_true(pty_await_frames(pty, 2));
    }
    assert_true(pty_await_that(pty, is_in_cells));
}

TEST(the_key_goes_round_what_the_terminal_has)
{
    static const char *const toasts[] = {" blocks ", " sextants ", " braille ", " ascii ",
                                         " auto "};
    emulator_start(&terminal, kitty_terminal, 80, 24, small, MOVING);
    assert_true(pty_await_that(pty, is_pictured));
    for (int i = 0; i < LENGTH(toasts); i++) {
        pty_type(pty, "G");
        while (!emulator_shows(&terminal, toasts[i]))
            assert_true(pty_await_frames(pty, 1));
        const bool pictured = i == LENGTH(toasts) - 1;
        assert_true(pty_await_that(pty, pictured ? is_pictured : is_in_cells));
        assert_int_equal(terminal.image_count > 0, pictured);
    }
    assert_int_equal(terminal.seen.sixels, 0);
}

TEST(steady_running_draws_over_the_old_picture_and_leaves_the_right_one)
{
    for (int i = 0; i < LENGTH(both_codes); i++) {
        open_pictured(*both_codes[i], "");
        const Incidents before = terminal.seen;
        const int patches = terminal.image_count;
        pty_type(pty, "b");
        assert_true(pty_await_frames(pty, 20));
        assert_in_range(terminal.image_count, patches, patches + 1);
        pause_and_photograph();
        assert_int_equal(terminal.seen.flickers, before.flickers);
        assert_int_equal(terminal.seen.clears, before.clears);
        pty_forget(pty);
        pty_type(pty, "\f");
        assert_true(pty_await(pty, "\033[2J") && pty_await_that(pty, is_as_photographed));
        assert_nothing_amiss();
    }
}

static int uncovered_cells;

static bool is_partly_covered(void)
{
    const int cells = emulator_picture_cells(&terminal);
    return cells >= 0 && cells < uncovered_cells;
}

TEST(nothing_is_left_by_a_pop_up_a_blank_screen_a_resize_or_a_stop)
{
    static const char *const pop_ups[] = {"o", "?", ":"};
    for (int i = 0; i < LENGTH(both_codes); i++) {
        open_pictured(*both_codes[i], "");
        pause_and_photograph();
        uncovered_cells = emulator_picture_cells(&terminal);
        for (int k = 0; k < LENGTH(pop_ups); k++) {
            pty_type(pty, pop_ups[k]);
            assert_true(pty_await_that(pty, is_partly_covered));
            pty_type(pty, "\033");
            while (emulator_picture_cells(&terminal) != uncovered_cells)
                assert_true(pty_await_frames(pty, 1));
            assert_true(is_as_photographed());
        }
        pty_type(pty, ".");
        assert_true(pty_await_that(pty, is_blank));
        pty_type(pty, ".");
        assert_true(pty_await_that(pty, is_as_photographed));
        emulator_resize(&terminal, 61, 30, (CellSize){9, 20}, 0);
        assert_true(pty_await_that(pty, is_pictured));
        emulator_resize(&terminal, 80, 24, small, 0);
        assert_true(pty_await_that(pty, is_as_photographed));
        pty_forget(pty);
        kill(pty->pid, SIGTSTP);
        assert_true(pty_await(pty, "\033[?1049l"));
        kill(pty->pid, SIGCONT);
        assert_true(pty_await(pty, "\033[?1049h") && pty_await(pty, "\033[2J"));
        assert_true(pty_await_that(pty, is_as_photographed));
        assert_int_equal(terminal.seen.bad_images, 0);
    }
}

/* Moving through the menu rewrites text on both sides of narrow strips of picture. */
TEST(curses_neither_scrolls_pictures_nor_writes_over_slivers)
{
    for (int columns = 62; columns <= 74; columns += 6) {
        open_sized(sixel_xterm, columns, 14, small, "");
        pty_type(pty, "o");
        for (int key = 0; key < 12; key++) {
            pty_type(pty, "\033[B");
            assert_true(pty_await_frames(pty, 2) && pty_await_that(pty, is_pictured));
        }
        assert_nothing_amiss();
    }
}

TEST(a_window_larger_than_its_cells_does_not_stretch_the_pictures)
{
    for (int i = 0; i < LENGTH(both_codes); i++) {
        open_pictured(*both_codes[i], "");
        pause_and_photograph();
        static const int spares[][2] = {{44, 24}, {44, 4}, {60, 50}, {24, 90}};
        for (int k = 0; k < LENGTH(spares); k++) {
            emulator_resize(&terminal, 30 + k, 24, (CellSize){22, spares[k][0]}, spares[k][1]);
            assert_true(pty_await_that(pty, is_pictured));
        }
        assert_nothing_amiss();
    }
}

TEST(no_sixel_is_too_wide_or_too_low)
{
    open_sized(foot_terminal, 80, 9, (CellSize){48, 96}, "");
    assert_nothing_amiss();
    emulator_start(&terminal, foot_terminal, 80, 7, small, MOVING "--glyphs sixel");
    assert_true(pty_await_frames(pty, 12));
    assert_nothing_amiss();
}

static bool is_within_an_image(void)
{
    return terminal.introducer == 'P' || terminal.introducer == '_';
}

/* Each change of theme sends every picture again. */
static bool provokes_an_image(void)
{
    if (!is_within_an_image())
        pty_type(pty, "T");
    return is_within_an_image();
}

TEST(an_image_that_a_crash_cuts_off_is_ended_and_all_are_deleted)
{
    static const int signals[] = {SIGSEGV, SIGTERM};
    for (int i = 0; i < LENGTH(both_codes) * LENGTH(signals); i++) {
        open_sized(*both_codes[i % 2], 80, 24, (CellSize){24, 45}, "");
        assert_true(pty_await_that(pty, provokes_an_image));
        kill(pty->pid, signals[i / 2]);
        assert_true(pty_await_end(pty));
        assert_false(is_within_an_image());
        assert_int_equal(terminal.image_count, 0);
        assert_true(pty_modes_are_as_at_first(pty));
    }
}

TEST(a_picture_has_the_background_that_the_text_gets)
{
    static const char *const themes[] = {"--theme dark", "--theme light"};
    for (int i = 0; i < LENGTH(both_codes) * LENGTH(themes); i++) {
        open_pictured(*both_codes[i % 2], themes[i / 2]);
        int first = 0;
        while (!place_is_picture(&terminal.places[first]))
            first++;
        const int32_t ground = terminal.places[first - 1].background;
        const Rgb pixel =
            terminal.pixels[(first / 80 * small.height * 80 + first % 80) * small.width];
        assert_int_equal(ground >= DIRECT_COLOUR, i % 2);
        assert_in_range(rgb_difference(pixel, ground >= DIRECT_COLOUR
                                                  ? (Rgb)(ground - DIRECT_COLOUR)
                                                  : palette_indexed_colour(ground)),
                        0, 1);
    }
}

int main(void)
{
#define CASE(name) cmocka_unit_test_teardown(name, finish)
    const struct CMUnitTest tests[] = {
        CASE(each_terminal_gets_the_finest_that_it_has),
        CASE(a_terminal_that_does_not_answer_moves_in_cells),
        CASE(answers_that_come_a_byte_at_a_time_are_no_keys),
        CASE(a_slow_link_gets_cells_unless_pixels_are_asked_for),
        CASE(one_stall_does_not_pass_for_a_slow_link),
        CASE(a_chosen_kind_of_glyphs_needs_no_filler),
        CASE(a_link_that_slows_down_goes_back_to_cells),
        CASE(the_key_goes_round_what_the_terminal_has),
        CASE(steady_running_draws_over_the_old_picture_and_leaves_the_right_one),
        CASE(nothing_is_left_by_a_pop_up_a_blank_screen_a_resize_or_a_stop),
        CASE(curses_neither_scrolls_pictures_nor_writes_over_slivers),
        CASE(a_window_larger_than_its_cells_does_not_stretch_the_pictures),
        CASE(no_sixel_is_too_wide_or_too_low),
        CASE(an_image_that_a_crash_cuts_off_is_ended_and_all_are_deleted),
        CASE(a_picture_has_the_background_that_the_text_gets),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
