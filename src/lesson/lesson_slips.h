/* Which blocks set a page up, and the slips by which Markdown would read one as something else. */
#ifndef METASTAB_LESSON_LESSON_SLIPS_H
#define METASTAB_LESSON_LESSON_SLIPS_H

#include "metastab/lesson/lesson.h"
#include "metastab/lesson/markdown.h"

bool lesson_is_set_up(cmark_node *node);
/* Whether it is a heading, a rule or NULL. */
bool lesson_ends_page(cmark_node *node);
/* Whether the line looks meant to open a block that sets up. */
bool lesson_resembles_set_up(const char *line);
/* Refuses the first, with its line, and notes the lesson's remarks. */
bool lesson_check_slips(Lesson *lesson, const Markdown *markdown, Error *error);

#endif
