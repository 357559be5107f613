/* Chooses the terminfo entry. */
#ifndef METASTAB_TUI_ENTRY_H
#define METASTAB_TUI_ENTRY_H

#include "metastab/base/error.h"

/* The name to give newterm: one of the host's, or a built-in entry that has been put in $TERMINFO.
 * NULL where the terminal cannot show a picture. */
const char *entry_choose(Error *error);
/* Curses moves rows that it finds again elsewhere, and would shear the pictures in them. This takes
 * the means out of the present entry. */
void entry_forbid_scrolling(void);

#endif
