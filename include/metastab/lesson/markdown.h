/* Markdown as mathematicians type it, as text for the screen.
 *
 * cmark finds the blocks. Its rules within a line would take 2*beta*n for emphasis, \, for a comma
 * and E[X](t) for a link, so it sees those characters masked, and they are read here instead. */
#ifndef METASTAB_LESSON_MARKDOWN_H
#define METASTAB_LESSON_MARKDOWN_H

#include "metastab/base/text.h"

#include <cmark.h>

typedef struct {
    const char *start;
    size_t length;
} Slice;

/* Free it. */
char *slice_copy(Slice slice);

enum { MAX_DEFINITIONS = 256 }; /* any more are text */

typedef struct {
    int line_count;
    const char **line; /* the start of each line of the source, from 1, and then its end */
    int first_line;    /* after the front matter */
    int definition_count;
    Slice definition[MAX_DEFINITIONS]; /* "[label]: address", and footnotes */
    cmark_node *document;
} Markdown;

/* The source must outlast it. */
void markdown_read(Markdown *markdown, const char *source);
void markdown_release(Markdown *markdown);
/* The first line of a block, or for NULL the one past the last. */
int markdown_start(const Markdown *markdown, cmark_node *block);
/* The next block that holds no others, or NULL. */
cmark_node *markdown_next_leaf(cmark_iter *iterator);
bool markdown_is_underlined(cmark_node *heading);
/* The fence of a code block that only the end of the file closes; otherwise it is empty. */
Slice markdown_open_fence(const Markdown *markdown, cmark_node *block);
/* From one line up to another, without the blank lines at either end or the last newline. */
Slice markdown_lines(const Markdown *markdown, int first, int end);

#define BLANKS " \t"
#define BLOCK_MARKS BLANKS ">*+-0123456789.)"

bool line_holds_only(const char *line, const char *characters);
/* The backticks or tildes with which a line begins, after any marks of lists and quotes. It is
 * empty where there are fewer than three. */
Slice markdown_fence(const char *line);
/* Whether the line is indented as far as code is. */
bool markdown_is_indented(const char *line);
/* Whether the line is a heading with hashes. */
bool markdown_is_heading(const char *line);
/* What cmark has of a paragraph, a heading or a code block, unmasked; free it. */
char *markdown_typed(cmark_node *node);
/* The "[label]" of a definition. */
Slice markdown_label(const char *definition);

/* A block as rows of text, each with its newline. */
void markdown_write_block(FILE *out, cmark_node *block, const Markdown *markdown);
/* A paragraph's text without its markup; free it. */
char *markdown_plain(const char *typed, const Markdown *markdown);
/* Whether a word could be the target of a link, unlike the t of E[X](t). */
bool markdown_is_address(Slice word);
/* The length of the escape, code, TeX or comment that begins at `at`, or else 1. */
size_t markdown_token(const char *at);

/* The first line of a table within a paragraph, or NULL. */
char *markdown_find_table(char *typed);
/* Writes it in columns, cutting up the text, and returns what follows it. */
char *markdown_write_table(FILE *out, char *typed, const Markdown *markdown);

#endif
