/* Chooses the terminfo entry. */
#ifndef METASTAB_TUI_ENTRY_H
#define METASTAB_TUI_ENTRY_H

#include "metastab/base/error.h"

/* The name to give newterm: one of the host's, or a built-in entry that has been put in $TERMINFO.
 * NULL where the terminal cannot show a picture. */
const char *entry_choose(Error *error);

#endif
