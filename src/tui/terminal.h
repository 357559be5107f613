/* The terminal on standard input and output, through ncurses. */
#ifndef METASTAB_TUI_TERMINAL_H
#define METASTAB_TUI_TERMINAL_H

#include "metastab/base/error.h"
#include "metastab/draw/grid.h"

typedef struct {
    int columns, rows;
    ColourDepth depth;
    bool unicode; /* it takes UTF-8, and gives each symbol one column */
    bool widths_asked;
    int widths_known;
    bool ansi;   /* it answers or ignores sequences that its entry does not list */
    bool active; /* between terminal_enter and terminal_leave */
    Cell *shown;
    struct screen *curses;
    char farewell[256];
} Terminal;

bool terminal_open(Terminal *terminal, Error *error);
void terminal_close(Terminal *terminal);

/* Takes the screen, or takes it again, and measures it. The next frame is painted whole. */
void terminal_enter(Terminal *terminal);
/* Gives the screen back to the shell. */
void terminal_leave(Terminal *terminal);

/* Notes a frame of the terminal's size. Returns how many cells differ from the last. */
int terminal_stage(Terminal *terminal, const Cell *cells);
/* Sends those cells, followed if asked by a probe. */
void terminal_flush(Terminal *terminal, bool probe);
/* Takes a report of the cursor's column, from 0. True if it shows that symbols are wide, so that
 * the screen must be painted again in ASCII. */
bool terminal_note_cursor(Terminal *terminal, int column);

#endif
