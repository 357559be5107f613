/* Text as people type it, and text that is safe to show. */
#ifndef METASTAB_BASE_TEXT_H
#define METASTAB_BASE_TEXT_H

#include "metastab/base/error.h"

#include <stdio.h>

/* A trimmed copy in plain spelling: β as beta, the Unicode minus as -, ** as ^, smart quotes as
 * straight ones, any space as ' '. Refuses text that is not UTF-8 or does not fit. */
bool text_plain(char *out, size_t size, const char *typed, Error *error);
/* The same on the heap, or NULL. Unless `plain`, it keeps symbols such as β, and ends lines with
 * \n. */
char *text_respelled(const char *typed, bool plain, Error *error);

static inline bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* A copy with control characters and broken UTF-8 spelled as \xNN, cut between characters. */
void text_visible(char *out, size_t size, const char *text);

/* The index of a word among `count` names, in any letter case and with _ or a space for -, or -1.
 */
int text_find(const char *word, const char *const *names, int count);
/* As text_find, but a miss is refused: with a name that is near it, or else with a short list. */
int text_choose(const char *word, const char *const *names, int count, const char *kind,
                Error *error);

/* The shortest decimal that reads back as the same double. */
typedef struct {
    char text[32];
} NumberText;
NumberText text_number(double value);

/* Appends to a string, as far as it fits. */
void text_append(char *out, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* At most `width` characters on one row, with an ellipsis for what is left out. That is the end,
 * unless the place where the text departs from another would then be lost. */
void text_excerpt(char *out, size_t size, const char *text, int width, const char *other);

char *text_copy(const char *text);
/* Past the newline, or else at the end. */
char *next_line(const char *line);
/* Makes every kind of space a ' ', in place. */
char *text_with_plain_spaces(char *text);

/* A string that grows as it is written to; text_close hands it over. */
typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} TextBuffer;
FILE *text_open(TextBuffer *buffer);
char *text_close(TextBuffer *buffer);

#endif
