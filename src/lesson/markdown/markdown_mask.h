/* What the reader of Markdown and its masks share. */
#ifndef METASTAB_LESSON_MARKDOWN_MASK_H
#define METASTAB_LESSON_MARKDOWN_MASK_H

#include "metastab/lesson/markdown.h"

#define BLANKS " \t"
#define BLOCK_MARKS BLANKS ">*+-0123456789.)"

bool holds_only(const char *line, const char *characters);
/* Whether the line is blank, a rule, a fence or a heading. */
bool ends_paragraph(const char *line);
/* What follows "[label]:" in a line whose label begins with `opener`, or NULL. */
const char *past_label(const char *line, const char *opener);
/* From one line up to another. False if there is no room for it. */
bool note_definition(Markdown *markdown, int first, int end);
/* The same lines for cmark, with the front matter blank; free it. It notes the links. */
char *markdown_masked(Markdown *markdown, const char *text);

#endif
