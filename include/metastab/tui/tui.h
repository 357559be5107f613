/* The visualizer on a terminal. */
#ifndef METASTAB_TUI_TUI_H
#define METASTAB_TUI_TUI_H

#include "metastab/app/app.h"

/* Runs on standard input and output until the user quits, and leaves the terminal as it was.
 * After a signal or a hang-up it stores the scene and ends the process by that signal. */
bool tui_run(App *app, Error *error);

#endif
