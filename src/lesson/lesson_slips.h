/* What a block is to its page, and the slips by which Markdown would misread one that sets up. */
#ifndef METASTAB_LESSON_LESSON_SLIPS_H
#define METASTAB_LESSON_LESSON_SLIPS_H

#include "metastab/lesson/lesson.h"
#include "metastab/lesson/markdown.h"

typedef enum { PART_PROSE, PART_NOTE, PART_SET_UP, PART_COMMENT, PART_PAGE_END } PagePart;

/* A page ends at a heading, a rule or NULL. */
PagePart page_part(cmark_node *node);
/* From this block up to the page's end. */
bool page_has(cmark_node *node, PagePart part);
bool lesson_is_set_up(cmark_node *node);
/* Whether the line looks meant to open a block that sets up. */
bool lesson_resembles_set_up(const char *line);
/* Refuses the first, with its line, and notes the lesson's remarks. */
bool lesson_check_slips(Lesson *lesson, const Markdown *markdown, Error *error);

#endif
