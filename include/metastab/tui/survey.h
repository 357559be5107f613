/* What the terminal can show, found by asking it. Nothing waits for an answer.
 *
 * Each question ends with a request for the device attributes, which every terminal answers, so
 * that one which ignores the rest is known to have done so. */
#ifndef METASTAB_TUI_SURVEY_H
#define METASTAB_TUI_SURVEY_H

#include "metastab/draw/raster.h"
#include "metastab/tui/input.h"

/* A side of a cell, from how far sixels move the cursor. The system gives only the window's size,
 * which takes in its margins and any part of a row or column that is left over. */
enum { RULERS = 5 };

typedef struct {
    int length[RULERS]; /* in pixels; the first is 1 */
    int reach[RULERS];  /* the cursor's row or column after each */
} Gauge;

typedef enum { ASK_IDENTITY, ASK_CODES, ASK_SIZE, ASK_LINK, ASK_NOTHING } Question;

typedef struct {
    int columns, rows;
    int width, height; /* in pixels, as the system has them; 0 if it does not */
} WindowSize;

typedef struct {
    WindowSize window;
    bool wanted[ASK_NOTHING];
    Question open;
    Seconds asked;
    int cursor_reports; /* still to come */

    bool named, is_xterm, tells_size;
    bool may_sixel, may_kitty; /* a claim to them would be believed */
    bool unicode;              /* it takes UTF-8, and gives each symbol one column */
    Glyphs mosaic;             /* the finest characters that it is known to draw itself */
    bool sixel, kitty;
    CellSize cell; /* zero if it is not known */
    Gauge down, across;

    bool link_matters; /* set it while the choice of pixels hangs on the link */
    bool fast;         /* the link can carry pictures */
    bool hopeless;     /* it is too slow to be tried again */
    int link_tries;
    Seconds link_due, link_begun, link_blocked, link_spent;
} TerminalSurvey;

/* Without `pictures` it asks nothing about them. */
void survey_init(TerminalSurvey *survey, bool unicode, bool pictures);
/* The window is new, or has changed. */
void survey_measure(TerminalSurvey *survey, WindowSize window);
/* The answers to the open question have been thrown away. */
void survey_abandon(TerminalSurvey *survey);
void survey_doubt_link(TerminalSurvey *survey);

/* When there is next something to ask; infinite while an answer is awaited. */
Seconds survey_due(const TerminalSurvey *survey);
/* The question to ask now, if any. */
Question survey_next(const TerminalSurvey *survey, Seconds now);
/* Writes it. True if that has marked the screen. */
bool survey_ask(TerminalSurvey *survey, Question question);
void survey_hear(TerminalSurvey *survey, const InputEvent *event, Seconds now);

/* Whether the size of a cell is in question. */
bool survey_is_measuring(const TerminalSurvey *survey);

#endif
