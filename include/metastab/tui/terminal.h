/* The terminal on standard input and output, through ncurses. */
#ifndef METASTAB_TUI_TERMINAL_H
#define METASTAB_TUI_TERMINAL_H

#include "metastab/base/error.h"
#include "metastab/draw/grid.h"

/* What a crash must write depends on what may be half written. */
typedef enum { AFTER_TEXT, AFTER_SIXEL, AFTER_KITTY, FAREWELLS } Farewell;

typedef struct {
    int columns, rows;
    int width, height; /* in pixels; 0 where the system does not know */
    ColourDepth depth;
    bool unicode; /* the locale is UTF-8 */
    bool ansi;    /* it answers or ignores sequences that its entry does not list */
    bool active;  /* between terminal_enter and terminal_leave */
    Cell *shown;
    struct screen *curses;
    Farewell farewell;
    char farewells[FAREWELLS][256];
} Terminal;

/* The name to give newterm: one of the host's, or a built-in entry that has been put in $TERMINFO.
 * NULL where the terminal cannot show a picture. */
const char *entry_choose(Error *error);

bool terminal_open(Terminal *terminal, Error *error);
void terminal_close(Terminal *terminal); /* after terminal_leave */

/* Takes the screen, or takes it again, and measures it. The next frame is painted whole. */
void terminal_enter(Terminal *terminal);
/* Gives the screen back to the shell. */
void terminal_leave(Terminal *terminal);

/* Notes a frame of the terminal's size. Returns how many cells differ from the last. */
int terminal_stage(Terminal *terminal, const Cell *cells);
void terminal_begin_frame(const Terminal *terminal);
/* Sends those cells or, after a clear, all of them. */
void terminal_send_text(const Terminal *terminal, bool whole);
void terminal_end_frame(const Terminal *terminal, bool probe);
/* Comes before any image is sent, so that every way out ends it. */
void terminal_expect_pictures(Terminal *terminal, Glyphs code);

#endif
