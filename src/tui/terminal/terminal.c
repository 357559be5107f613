#include "metastab/tui/terminal.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"
#include "metastab/tui/guard.h"
#include "metastab/tui/image_codes.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, MOST_COLUMNS = 1000, MOST_ROWS = 500 };

/* Clicks, drags, mouse positions in decimal, and bracketed paste. */
#define REPORTS_ON "\033[?1000h\033[?1002h\033[?1006h\033[?2004h"
#define REPORTS_OFF "\033[?2004l\033[?1006l\033[?1002l\033[?1000l"
/* Synchronized output: a terminal that knows it shows no half-drawn frame. */
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"
#define PROBE "\033[5n"
#define END_STRING "\033\\"
#define CANCEL_SEQUENCE "\030"
#define WHOLE_SCREEN_SCROLLS "\033[r"

/* A failure is a hang-up, which the loop sees for itself. */
static void say(const Terminal *terminal, const char *sequence)
{
    if (terminal->ansi) {
        fputs(sequence, stdout);
        fflush(stdout);
    }
}

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value ? value : "";
}

/* An image that a signal cuts off must be ended, or the terminal swallows all that follows. */
static void compose_farewell(Terminal *terminal, Farewell farewell)
{
    static const char *const openings[] = {
        [AFTER_TEXT] = "", [AFTER_SIXEL] = END_STRING, [AFTER_KITTY] = END_STRING KITTY_DELETE_ALL};
    char *out = terminal->farewells[farewell];
    const size_t size = sizeof terminal->farewells[farewell];
    if (terminal->ansi)
        text_append(out, size, "%s" CANCEL_SEQUENCE FRAME_END REPORTS_OFF WHOLE_SCREEN_SCROLLS,
                    openings[farewell]);
    const char *const steps[] = {"sgr0", "smam", "cnorm", *capability("rmcup") ? "rmcup" : "clear"};
    for (int i = 0; i < LENGTH(steps); i++) {
        const char *step = capability(steps[i]);
        text_append(out, size, "%.*s", (int)strcspn(step, "$"), step); /* $<5> is a delay */
    }
}

static ColourDepth start_colours(void)
{
    const char *refusal = getenv("NO_COLOR");
    if ((refusal && *refusal) || !has_colors() || start_color() != OK || COLORS < 8)
        return DEPTH_NONE;
    use_default_colors();
    if (COLORS >= 1 << 24)
        return DEPTH_DIRECT;
    /* The smaller direct-colour entries have no palette past the first eight. */
    return COLORS == 256 ? DEPTH_256 : COLORS >= 16 && COLORS < 256 ? DEPTH_16 : DEPTH_8;
}

/* Ctrl-C and Ctrl-Z stay signals, which get through even while a write blocks. They must not
 * flush the queues, or a probe would go unanswered. Ctrl-S must not freeze a lecture. */
static void set_modes(void)
{
    cbreak();
    noecho();
    nonl();
    typeahead(-1);
    leaveok(stdscr, true);
    idcok(stdscr, false); /* an inserted character would shift the pictures to its right */
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) == 0) {
        modes.c_iflag &= ~(tcflag_t)(IXON | ISTRIP);
        modes.c_lflag = (modes.c_lflag | NOFLSH) & ~(tcflag_t)IEXTEN;
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    }
    def_prog_mode();
}

/* The user's locale gives the encoding and nothing else: in German 2.75 is no number, and in
 * Turkish I is not the capital of i. */
static bool choose_locale(void)
{
    setlocale(LC_CTYPE, "");
    const bool unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    setlocale(LC_CTYPE, unicode ? "C.UTF-8" : "C");
    return unicode;
}

bool terminal_open(Terminal *terminal, Error *error)
{
    static char buffer[1 << 16];
    *terminal = (Terminal){0};
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return error_fail(error,
                          "standard %s is not a terminal; run it in one (over ssh, with -t), or "
                          "print one screen with 'metastab render'",
                          isatty(STDIN_FILENO) ? "output" : "input");
    terminal->unicode = choose_locale();
    /* Only newterm's buffers follow this size; terminal_enter asks for the true one. */
    setenv("COLUMNS", "200", true);
    setenv("LINES", "50", true);
    const char *name = entry_choose(error);
    if (!name || !guard_install(error))
        return false;
    terminal->curses = newterm(name, stdout, stdin);
    if (!terminal->curses)
        return error_fail(error, "ncurses cannot use '%s'; set TERM=xterm-256color", name);
    terminal->ansi = strncmp(capability("cup"), "\033[", 2) == 0;
    for (Farewell farewell = 0; farewell < FAREWELLS; farewell++)
        compose_farewell(terminal, farewell);
    guard_arm(terminal->farewells[terminal->farewell]);
    terminal->depth = start_colours();
    set_modes();
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    return true;
}

void terminal_enter(Terminal *terminal)
{
    guard_arm(terminal->farewells[terminal->farewell]);
    if (isendwin()) {
        def_shell_mode();
        doupdate();
    }
    reset_prog_mode();
    curs_set(0);
    /* ncurses has just confined scrolling to the rows that it last knew of. */
    say(terminal, WHOLE_SCREEN_SCROLLS REPORTS_ON);
    terminal->active = true;

    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    terminal->columns = size.ws_col ? int_min(size.ws_col, MOST_COLUMNS) : USUAL_COLUMNS;
    terminal->rows = size.ws_row ? int_min(size.ws_row, MOST_ROWS) : USUAL_ROWS;
    terminal->width = size.ws_xpixel;
    terminal->height = size.ws_ypixel;
    resize_term(terminal->rows, terminal->columns);
    erase();
    clearok(curscr, true);
    free(terminal->shown);
    terminal->shown = allocate((size_t)terminal->columns * terminal->rows, sizeof(Cell));
}

void terminal_leave(Terminal *terminal)
{
    if (!terminal->active)
        return;
    terminal->active = false;
    say(terminal, REPORTS_OFF WHOLE_SCREEN_SCROLLS);
    if (!*capability("rmcup")) {
        erase();
        refresh();
    }
    guard_await_replies();
    if (guard_modes_replaced())
        def_shell_mode();
    endwin();
    guard_arm(NULL);
}

void terminal_close(Terminal *terminal)
{
    delscreen(terminal->curses);
    free(terminal->shown);
}

static void put_cell(const Terminal *terminal, int row, int column, const Cell *cell)
{
    /* Where the C library disagrees about a width, as it may for a new emoji, borders come first.
     */
    const int width = column + 1 < terminal->columns && cell[1].code == 0 ? 2 : 1;
    const bool fits = wcwidth((wchar_t)cell->code) == width;
    wchar_t text[1 + MAX_MARKS + 1] = {fits ? (wchar_t)cell->code : L'?'};
    for (int i = 0; i < MAX_MARKS; i++)
        text[1 + i] = (wchar_t)cell->marks[i];
    const attr_t attributes = (cell->attributes & CELL_BOLD ? A_BOLD : 0) |
                              (cell->attributes & CELL_REVERSE ? A_REVERSE : 0);
    /* A pair is defined once and found again. It passes through setcchar's last argument, since
     * COLOR_PAIR keeps only eight bits. */
    int pair = terminal->depth == DEPTH_NONE
                   ? 0
                   : int_max(alloc_pair(cell->foreground, cell->background), 0);
    cchar_t character;
    setcchar(&character, text, attributes, 0, &pair);
    for (int i = 0; i < (fits ? 1 : width); i++)
        mvadd_wchnstr(row, column + i, &character, 1);
}

int terminal_stage(Terminal *terminal, const Cell *cells)
{
    int changed = 0;
    for (int i = 0; i < terminal->rows * terminal->columns; i++) {
        if (memcmp(&cells[i], &terminal->shown[i], sizeof(Cell)) == 0)
            continue;
        terminal->shown[i] = cells[i];
        changed++;
        if (cells[i].code)
            put_cell(terminal, i / terminal->columns, i % terminal->columns, &cells[i]);
    }
    return changed;
}

void terminal_begin_frame(const Terminal *terminal)
{
    say(terminal, FRAME_BEGIN);
}

/* Curses scrolls rows that it finds again elsewhere, which would shear the pictures in them. It
 * finds none if it sees one row at a time. */
static void refresh_without_scrolling(const Terminal *terminal)
{
    bool changed[MOST_ROWS];
    for (int row = 0; row < terminal->rows; row++)
        changed[row] = is_linetouched(stdscr, row);
    untouchwin(stdscr);
    for (int row = 0; row < terminal->rows; row++)
        if (changed[row]) {
            touchline(stdscr, row, 1);
            refresh();
        }
}

void terminal_send_text(const Terminal *terminal, bool whole)
{
    if (whole)
        clearok(curscr, true);
    if (terminal->farewell == AFTER_TEXT || is_cleared(curscr))
        refresh();
    else
        refresh_without_scrolling(terminal);
}

void terminal_end_frame(const Terminal *terminal, bool probe)
{
    probe &= terminal->ansi;
    if (probe)
        guard_owe_reply();
    say(terminal, probe ? FRAME_END PROBE : FRAME_END);
}

void terminal_expect_pictures(Terminal *terminal, Glyphs code)
{
    if (terminal->farewell != AFTER_KITTY)
        terminal->farewell = code == GLYPHS_KITTY ? AFTER_KITTY : AFTER_SIXEL;
    guard_arm(terminal->farewells[terminal->farewell]);
}
