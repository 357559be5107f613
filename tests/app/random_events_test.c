/* Random keys, commands, mouse events and resizes: no crash, leak or hang, and a sane screen.
 *
 * Each round has its own seed and a fresh app. $EVENTS sets how many to send and $ROUND the first
 * round; with $TRACE each event is printed before it is sent. */
#include "tests/support/scratch.h"

#include "metastab/app/app.h"
#include "metastab/base/text.h"
#include "metastab/draw/grid.h"
#include "metastab/panel/panel.h"
#include "metastab/scene/command.h"

#include <ctype.h>
#include <gsl/gsl_rng.h>
#include <poll.h>
#include <utf8proc.h>

enum {
    USUAL_EVENTS = 2000,
    ROUND_EVENTS = 250,
    HANG_SECONDS = 300,
    TYPED_BYTES = 256,
    RESULT_MS = 10
};

typedef struct {
    App *app;
    gsl_rng *random;
    Grid *grid;
    int columns, rows;
    long round;
    Seconds now;
    Count frames, accepted;
} Monkey;

/* No value names a path outside the scratch folder. */
static const char *const numbers[] = {
    "0",   "1",    "2",   "3",     "4",      "7",     "12",    "30",    "-1",      "0.5",
    "0.1", "0.02", "1e3", "1e-30", "1e-300", "1e300", "betac", "betas", "default",
};
static const char *const oddities[] = {
    "0,0.5,1",   "1,1",      "-3 0 3",  "0.3,0.003", "0.1 0 0",  "1e-9,1",
    "1-t",       "(1-t)^s",  "ln(t)",   "2,75",      "0^-1",     "sqrt(-1)",
    "(",         "\"",       "%s%n",    "β",         "熱い湯",   "e\u0301",
    "\033[2J",   "\377\376", "max",     "",          "a.md",     "a.csv",
    "scattered", "well 2",   "x < 0.5", "m > -0.5",  "c1 >= c2", "99999999999999999999",
};
static const char *const named_keys[] = {
    "Space", "Tab",  "BackTab", "Enter", "Esc",  "Esc", "Esc",  "Backspace", "Delete",
    "Up",    "Down", "Left",    "Right", "Home", "End", "PgUp", "PgDn",      "PgDn",
    "F1",    "F5",   "C-a",     "C-w",   "C-u",  "C-k", "β",    "熱",
};

static int below(const Monkey *monkey, int limit)
{
    return (int)gsl_rng_uniform_int(monkey->random, limit);
}

#define ANY(monkey, array) ((array)[below(monkey, LENGTH(array))])

static void trace(const char *kind, const char *what)
{
    char visible[4 * TYPED_BYTES];
    text_visible(visible, sizeof visible, what);
    if (getenv("TRACE"))
        fprintf(stderr, "%s %s\n", kind, visible);
}

static const char *any_value(const Monkey *monkey, const Setting *setting)
{
    if (setting && setting->choice_count > 0 && below(monkey, 4))
        return setting->choices[below(monkey, setting->choice_count)];
    return below(monkey, 4) ? ANY(monkey, numbers) : ANY(monkey, oddities);
}

/* Fills in one word of a command's synopsis, such as "[on|off|STEP]". */
static const Setting *any_setting(const Monkey *monkey)
{
    return setting_row(
        setting_listed(below(monkey, setting_names((const char *[MAX_SETTINGS]){0}))));
}

static void append_argument(const Monkey *monkey, char *line, char *synopsis)
{
    char *rest = NULL;
    const char *word = "";
    int seen = 0;
    for (char *choice = strtok_r(synopsis, "[]|.", &rest); choice;
         choice = strtok_r(NULL, "[]|.", &rest))
        word = below(monkey, ++seen) ? word : choice;
    if (strcmp(word, "PANEL") == 0)
        word = panel_types[below(monkey, panel_type_count)]->name;
    else if (strcmp(word, "SETTING") == 0)
        word = any_setting(monkey)->name;
    else if (isupper((unsigned char)*word) || below(monkey, 20) == 0)
        word = any_value(monkey, NULL);
    text_append(line, TYPED_BYTES, " %s", word);
}

static void compose_command(const Monkey *monkey, char *line)
{
    if (below(monkey, 2)) {
        const Setting *setting = any_setting(monkey);
        const NumberText end = text_number(below(monkey, 2) ? setting->least : setting->most);
        const bool at_an_end = setting != setting_row(SETTING_WALKERS) && below(monkey, 5) == 0;
        snprintf(line, TYPED_BYTES, "%s = %s", setting->name,
                 at_an_end ? end.text : any_value(monkey, setting));
        return;
    }
    int count = 1;
    while (command_at(app_language, count))
        count++;
    const Command *chosen = command_at(app_language, below(monkey, count));
    char synopsis[TYPED_BYTES], *rest = NULL;
    snprintf(synopsis, sizeof synopsis, "%s", chosen->arguments);
    snprintf(line, TYPED_BYTES, "%s", chosen->name);
    for (char *word = strtok_r(synopsis, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (*word != '[' || below(monkey, 4))
            append_argument(monkey, line, word);
}

static void send_command(Monkey *monkey)
{
    char line[TYPED_BYTES];
    Error error = {0};
    compose_command(monkey, line);
    trace("command", line);
    if (app_command(monkey->app, line, &error))
        monkey->accepted++;
    else if (error.status == STATUS_OK || !*error.message)
        fail_msg("round %ld: '%s' failed without a reason", monkey->round, line);
}

static void send_paste(Monkey *monkey)
{
    char line[TYPED_BYTES];
    compose_command(monkey, line);
    trace("paste and Enter", line);
    app_paste(monkey->app, line);
    app_key(monkey->app, "Enter");
}

static void send_key(Monkey *monkey)
{
    const char character[] = {'!' + below(monkey, '~' - '!'), '\0'};
    const char *key = below(monkey, 3) && *character != '/' ? character : ANY(monkey, named_keys);
    for (int held = below(monkey, 40) ? 1 : 12; held > 0; held--) {
        trace("key", key);
        app_key(monkey->app, key);
    }
}

static void send_mouse(Monkey *monkey)
{
    MouseEvent event = {.action = (MouseAction)below(monkey, MOUSE_WHEEL_DOWN + 1)};
    event.column = below(monkey, monkey->columns + 2);
    event.row = below(monkey, monkey->rows + 2);
    char text[32];
    snprintf(text, sizeof text, "%d %d %d", event.action, event.column, event.row);
    trace("mouse", text);
    app_mouse(monkey->app, event);
}

static void send_resize(Monkey *monkey)
{
    static const int most[][2] = {{4, 4}, {40, 14}, {100, 30}, {100, 30}, {140, 44}, {400, 100}};
    const int *limit = ANY(monkey, most);
    monkey->columns = limit[0] - below(monkey, below(monkey, 2) ? limit[0] : limit[0] / 4);
    monkey->rows = limit[1] - below(monkey, below(monkey, 2) ? limit[1] : limit[1] / 4);
    char text[32];
    snprintf(text, sizeof text, "%dx%d", monkey->columns, monkey->rows);
    trace("resize", text);
    app_resize(monkey->app, monkey->columns, monkey->rows);
}

static bool is_letter(const Cell *row, int column, int columns)
{
    return column >= 0 && column < columns && row[column].code < 128 && isalpha(row[column].code);
}

/* As printf spells a number that is not finite. */
static bool has_word(const Cell *row, int column, int columns, const char word[3])
{
    for (int i = 0; i < 3; i++)
        if (column + i >= columns || row[column + i].code != (uint32_t)word[i])
            return false;
    const bool cut =
        column + 3 == columns || row[column + 3].code == 0x2026 || row[column + 3].code == '~';
    return !cut && !is_letter(row, column - 1, columns) && !is_letter(row, column + 3, columns);
}

static const char *fault_in(const Cell *row, int columns, Glyphs glyphs)
{
    for (int x = 0; x < columns; x++) {
        const uint32_t code = row[x].code;
        const int width = x + 1 < columns && row[x + 1].code == 0 ? 2 : 1;
        if (code ? utf8proc_charwidth((int32_t)code) != width : x == 0)
            return "a character that does not fill its cells";
        if (glyphs == GLYPHS_ASCII && code > '~')
            return "a character outside ASCII";
        if (has_word(row, x, columns, "nan") || has_word(row, x, columns, "inf"))
            return "a number that is not finite";
    }
    return NULL;
}

/* Otherwise edits overtake the threads, and frames show stale results. Both must work. */
static void await_results(const Monkey *monkey)
{
    struct pollfd watched[APP_DESCRIPTORS];
    int descriptors[APP_DESCRIPTORS];
    const int count = app_descriptors(monkey->app, descriptors);
    for (int i = 0; i < count; i++)
        watched[i] = (struct pollfd){.fd = descriptors[i], .events = POLLIN};
    app_update(monkey->app, monkey->now);
    poll(watched, count, RESULT_MS);
}

static void check_screen(Monkey *monkey)
{
    trace("draw", "");
    monkey->now += gsl_rng_uniform(monkey->random);
    if (monkey->round % 4 == 0)
        await_results(monkey);
    app_update(monkey->app, monkey->now);
    const Screen *screen = app_screen(monkey->app);
    const GridStyle style = {screen->theme, (ColourDepth)below(monkey, DEPTH_DIRECT + 1),
                             screen->glyphs};
    screen_draw(grid_begin(monkey->grid, monkey->columns, monkey->rows, style), screen);
    const Cell *cells = grid_finish(monkey->grid);
    for (int y = 0; y < monkey->rows; y++) {
        const char *fault = fault_in(cells + y * monkey->columns, monkey->columns, style.glyphs);
        if (fault) {
            grid_print(monkey->grid, stderr);
            fail_msg("round %ld: row %d has %s", monkey->round, y + 1, fault);
        }
    }
    monkey->frames++;
}

static void play_round(Monkey *monkey)
{
    static void (*const senders[])(Monkey *) = {
        send_key,   send_key,   send_key,     send_key,     send_key,     send_key,   send_key,
        send_mouse, send_mouse, send_command, send_command, send_command, send_paste, send_resize,
    };
    Error error = {0};
    gsl_rng_set(monkey->random, monkey->round);
    monkey->app = app_new(&(AppOptions){.threads = 1 + monkey->round % 2}, &error);
    assert_non_null(monkey->app);
    send_resize(monkey);
    for (int event = 0; event < ROUND_EVENTS; event++) {
        alarm(HANG_SECONDS);
        ANY(monkey, senders)(monkey);
        if (below(monkey, 4) == 0)
            check_screen(monkey);
    }
    app_free(monkey->app);
}

static long number_from(const char *variable, long usual)
{
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : usual;
}

/* Written beforehand, since a round may end in a crash. */
static void note_replay(long round, long events)
{
    const char *path = getenv("REPLAY");
    FILE *note = path ? fopen(path, "w") : NULL;
    if (note) {
        fprintf(note, "ROUND=%ld EVENTS=%ld\n", round, events);
        fclose(note);
    }
}

TEST(nothing_that_a_user_can_do_breaks_the_screen)
{
    Monkey monkey = {.random = gsl_rng_alloc(gsl_rng_mt19937), .grid = grid_new()};
    const long events = number_from("EVENTS", USUAL_EVENTS), first = number_from("ROUND", 1);
    for (monkey.round = first; monkey.round < first + events / ROUND_EVENTS; monkey.round++) {
        fprintf(stderr, "# round %ld\n", monkey.round);
        note_replay(monkey.round, ROUND_EVENTS);
        play_round(&monkey);
    }
    note_replay(first, events);
    assert_true(monkey.frames > (Count)events / 8 && monkey.accepted > (Count)events / 100);
    grid_free(monkey.grid);
    gsl_rng_free(monkey.random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_that_a_user_can_do_breaks_the_screen),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
