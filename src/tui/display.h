/* A screen on the terminal, frame by frame: text through curses, and pictures in pixels where the
 * terminal has them. */
#ifndef METASTAB_TUI_DISPLAY_H
#define METASTAB_TUI_DISPLAY_H

#include "metastab/tui/gallery.h"
#include "metastab/tui/pacer.h"
#include "metastab/tui/survey.h"
#include "metastab/tui/terminal.h"

typedef struct {
    Terminal terminal;
    TerminalSurvey survey;
    Pacer pacer;
    Grid *grid;
    Gallery *gallery;
    Glyphs code;        /* of the pictures on show; GLYPHS_AUTO while they are in cells */
    Abilities pictures; /* of their canvas */
    int slow_frames;    /* in a row */
    Seconds quickest_frame;
    bool ground_is_known; /* the colour behind the text, which a picture must match */
} Display;

bool display_open(Display *display, Error *error);
void display_close(Display *display);
/* Takes the screen, or takes it again. The next frame is painted whole. */
void display_enter(Display *display);
void display_leave(Display *display);

/* Takes an answer from the terminal. True if the screen should be painted again. */
bool display_hear(Display *display, const InputEvent *event, Seconds now);
/* What the app should know of it. */
Showing display_showing(const Display *display);

/* When display_paint next has something to do, given whether the screen has changed and whether a
 * key changed it. */
Seconds display_due(const Display *display, bool stale, bool urgent);
/* Sends a frame. False if it only finished the last one's pictures, or gave way to a key. */
bool display_paint(Display *display, App *app, bool urgent, Seconds now);
/* Sends the text alone, at once, which is all that most keys need. False if the frame cannot do
 * without new pictures. */
bool display_echo(Display *display, App *app);

#endif
