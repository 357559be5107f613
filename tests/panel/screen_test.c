/* The layout, the side bar, the overlays and the mouse. */
#include "tests/support/stage.h"

static const char OPENING[] = "--n 60 --scheme tempering|--model mixture --sigma 0.15";
static const char RACE[] =
    "--n 60|--n 60 --scheme tempering|--n 60 --scheme tempering --dampening entropy|"
    "--n 60 --scheme swapping";

/* The cell in which some text begins. */
static Spot find(const char *text, const char *part)
{
    assert_contains(text, part);
    const char *at = strstr(text, part), *line = text;
    int row = 0;
    for (const char *next = text; next < at; next++)
        if (*next == '\n') {
            line = next + 1;
            row++;
        }
    char before[2048];
    snprintf(before, sizeof before, "%.*s", (int)(at - line), line);
    return (Spot){text_columns(before), row};
}

static Hit click(Stage *stage, const char *part)
{
    const Spot spot = find(stage_text(stage, 120, 36), part);
    return screen_hit(&stage->screen, 120, 36, (int)spot.x, (int)spot.y);
}

TEST(the_three_views_fill_any_window_with_nothing_cut)
{
    Stage *stage = stage_new(OPENING, 20000);
    for (int columns = 80; columns <= 400; columns += 29)
        for (int rows = 24; rows <= 100; rows += 19) {
            const char *text = stage_text(stage, columns, rows);
            const char *const parts[] = {"simplex", "histogram", "temperature",
                                         "βc",      "σ",         "dampening"};
            for (int i = 0; i < LENGTH(parts); i++)
                assert_contains(text, parts[i]);
            assert_null(strstr(text, "…"));
            const Cell *cells = grid_finish(stage->grid);
            assert_int_equal(cells[2 * columns - 1].code, U'╮');
            assert_int_equal(cells[(rows - 2) * columns].code, U'╰');
            assert_int_equal(cells[(rows - 1) * columns - 1].code, U'╯');
        }
    stage_free(stage);
}

TEST(tiny_windows_hold_only_printable_cells)
{
    static const Entry entries[] = {{NULL, "Heading"}, {"b B", "lower, raise β"}, {"温度", NULL}};
    Stage *stage = stage_new(RACE, 1000);
    Screen *screen = &stage->screen;
    screen->hints = (Entries){entries, LENGTH(entries)};
    screen->toast = entries[1];
    screen->caption = (Caption){"A lesson", "A scene", 1, 3, "A \x1b[2J caption, 温度."};
    for (int columns = 1; columns <= 64; columns += 1 + columns / 8)
        for (int rows = 1; rows <= 20; rows += 1 + rows / 8) {
            const int turn = columns + rows;
            screen->overlay =
                (Overlay){(OverlayKind)(turn % 5), "Title", "Words.", screen->hints, turn % 3};
            screen->prompt = (Prompt){turn % 4 ? NULL : "set σ 温度", 6, screen->hints, 1};
            screen->message = turn % 3 ? NULL : "A message that is too long for a small window.";
            screen->picking = turn % 2;
            screen->glyphs = turn % 7 < 3 ? GLYPHS_ASCII : GLYPHS_BLOCKS;
            stage_text(stage, columns, rows);
            const Cell *cells = grid_finish(stage->grid);
            for (int i = 0; i < columns * rows; i++)
                if (screen->glyphs == GLYPHS_ASCII)
                    assert_in_range(cells[i].code, ' ', '~');
                else
                    assert_true(cells[i].code >= ' ' || (cells[i].code == 0 && i % columns > 0));
            screen_hit(screen, columns, rows, columns / 2, rows / 2);
        }
    stage_free(stage);
}

TEST(a_race_names_its_differences_in_aligned_titles)
{
    Stage *stage = stage_new(RACE, 20000);
    const char *text = stage_text(stage, 120, 36);
    const char *const names[] = {"● metropolis", "■ tempering", "▲ tempering, entropy",
                                 "◆ swapping"};
    for (int i = 0; i < LENGTH(names); i++) {
        assert_within(find(text, names[i]).y, 1, 0);
        assert_contains(strstr(text, "scoreboard"), names[i]);
    }
    text = stage_text(stage, 80, 24);
    assert_within(find(text, "▲ entropy").y, 1, 0);
    assert_contains(text, "scoreboard");
    assert_null(strstr(text, "…"));
    stage_free(stage);
}

TEST(rivals_are_drawn_alike_at_any_width)
{
    Stage *stage = stage_new("--n 60|--n 60|--n 60", 0);
    stage->screen.side_bar_hidden = true;
    for (int columns = 80; columns < 130; columns++) {
        stage_text(stage, columns, 45);
        const Cell *cells = grid_finish(stage->grid);
        int area[3] = {0};
        for (int row = 2; row < 16; row++)
            for (int column = 0, borders = 0; column < columns; column++) {
                const uint32_t code = cells[row * columns + column].code;
                borders += code == U'│' || code == U'┃';
                if (code == U'·')
                    area[borders / 2] += row;
            }
        assert_true(area[0] > 0 && area[0] == area[1] && area[1] == area[2]);
    }
    stage_free(stage);
}

TEST(a_small_window_keeps_the_focused_panel)
{
    Stage *stage = stage_new(OPENING, 1000);
    const char *const titles[] = {"implex", "istogram", "emperature"};
    for (int focus = 0; focus < LENGTH(titles); focus++) {
        stage->screen.focus = focus;
        const char *text = stage_text(stage, 30, 12);
        for (int i = 0; i < LENGTH(titles); i++)
            assert_int_equal(strstr(text, titles[i]) != NULL, i == focus);
    }
    stage_free(stage);
}

TEST(the_picked_setting_always_shows)
{
    Stage *stage = stage_new(OPENING, 0);
    SettingId ids[MAX_SETTINGS];
    stage->screen.picking = true;
    for (int i = screen_listed_settings(stage->screen.spec[0], ids); i-- > 0;) {
        char line[64];
        stage->screen.picked = ids[i];
        snprintf(line, sizeof line, "▶%s", setting_row(ids[i])->symbol);
        assert_contains(stage_text(stage, 80, 16), line);
    }
    stage_free(stage);
}

TEST(a_caption_or_a_note_shows_its_last_word_or_says_that_there_is_more)
{
    Stage *stage = stage_new(OPENING, 0);
    char text[2000] = "";
    int fitting = 0, whole[2] = {0};
    for (int words = 0; words < 300; words++) {
        snprintf(text + 6 * words, sizeof text - 6 * words, "words end!");
        fitting += screen_caption_fits(text, 80, 24);
        for (int note = 0; note < 2; note++) {
            stage->screen.caption.text = note ? "A caption." : text;
            stage->screen.overlay =
                (Overlay){.kind = note ? OVERLAY_NOTES : OVERLAY_NONE, .text = text};
            const char *picture = stage_text(stage, 80, 24);
            assert_int_not_equal(!strstr(picture, "end!"), !strstr(picture, " more row"));
            assert_true(note || strstr(picture, "implex"));
            whole[note] += strstr(picture, "end!") != NULL;
        }
    }
    assert_in_range(fitting, 50, 70);
    assert_in_range(whole[0], 140, 150); /* 12 rows of 12 words */
    assert_in_range(whole[1], 230, 250);
    stage_free(stage);
}

TEST(the_help_reaches_every_entry)
{
    enum { COUNT = 70 };
    char texts[COUNT][40];
    Entry entries[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(texts[i], sizeof texts[i], "what key number %d does.", i);
        entries[i] = (Entry){i % 9 ? "k K" : NULL, texts[i]};
    }
    Stage *stage = stage_new(OPENING, 0);
    int seen = 0;
    for (int page = 0; page < 2; page++) {
        stage->screen.overlay = (Overlay){OVERLAY_HELP, "Keys", NULL, {entries, COUNT}, page};
        const char *text = stage_text(stage, 80, 24);
        for (int i = 0; i < COUNT; i++)
            seen += strstr(text, texts[i]) != NULL;
    }
    assert_int_equal(seen, COUNT);
    stage_free(stage);
}

TEST(the_mouse_finds_what_is_drawn_under_it)
{
    Stage *stage = stage_new(OPENING, 0);
    Hit hit = click(stage, "σ");
    assert_true(hit.kind == HIT_SETTING && hit.chain == 1 && hit.index == setting_named("sigma"));
    hit = click(stage, "temperature");
    assert_true(hit.kind == HIT_PANEL && hit.slot == 2 && hit.chain == 0);

    /* Near the top corner, most spins have the first colour. */
    Spot spot = find(stage_text(stage, 120, 36), "Potts simplex");
    hit = screen_hit(&stage->screen, 120, 36, (int)spot.x + 21, 6);
    assert_true(hit.kind == HIT_STATE && hit.state.count[0] > 45);
    stage_show(stage, "histogram", 0);
    stage->screen.slot[0].chain = 1;
    spot = find(stage_text(stage, 120, 36), "right");
    hit = screen_hit(&stage->screen, 120, 36, (int)spot.x + 3, 20);
    assert_int_equal(hit.kind, HIT_STATE);
    assert_within(hit.state.x, 1, 0.05);

    stage_show(stage, "ladder", 0);
    hit = click(stage, "●");
    assert_true(hit.kind == HIT_LADDER && hit.index == 0 && hit.value < 0.01);
    stage_free(stage);
}

TEST(a_blank_screen_is_blank)
{
    Stage *stage = stage_new(OPENING, 0);
    stage->screen.blank = true;
    assert_string_equal(stage_text(stage, 80, 3), "\n\n\n");
    stage_free(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_views_fill_any_window_with_nothing_cut),
        cmocka_unit_test(tiny_windows_hold_only_printable_cells),
        cmocka_unit_test(a_race_names_its_differences_in_aligned_titles),
        cmocka_unit_test(rivals_are_drawn_alike_at_any_width),
        cmocka_unit_test(a_small_window_keeps_the_focused_panel),
        cmocka_unit_test(the_picked_setting_always_shows),
        cmocka_unit_test(a_caption_or_a_note_shows_its_last_word_or_says_that_there_is_more),
        cmocka_unit_test(the_help_reaches_every_entry),
        cmocka_unit_test(the_mouse_finds_what_is_drawn_under_it),
        cmocka_unit_test(a_blank_screen_is_blank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
