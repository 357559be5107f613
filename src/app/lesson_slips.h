/* Which blocks set a page up, and the slips by which Markdown would read one as something else. */
#ifndef METASTAB_APP_LESSON_SLIPS_H
#define METASTAB_APP_LESSON_SLIPS_H

#include "markdown.h"

bool lesson_is_set_up(cmark_node *node);
/* Refuses the first, with its line. */
bool lesson_check_slips(const char *file, const Markdown *markdown, Error *error);

#endif
