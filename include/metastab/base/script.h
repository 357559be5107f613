/* The lines and words of the command language. */
#ifndef METASTAB_BASE_SCRIPT_H
#define METASTAB_BASE_SCRIPT_H

#include "metastab/base/error.h"
#include "metastab/base/text.h"

/* Begin with `rest` alone, and take lines until it is empty. */
typedef struct {
    const char *rest;
    int number;          /* of the line that was taken last */
    const char *line;    /* without its comment */
    const char *comment; /* what follows the #, or "" */
    char storage[LINE_BYTES];
} Script;

/* Refuses a line that is too long. */
bool script_take_line(Script *script, Error *error);
/* The first line, of any length, without its indentation and its comment. The caller frees it. */
char *script_line_copy(const char *text);
/* The bytes in a line of a text setting's value, up to any comment and the spaces before that. A
 * value that begins with [ may have MATLAB's % for #. */
size_t value_line_length(const char *line, bool in_brackets);

/* Cuts the first word off plain text. It is "" when none is left. */
char *word_take(char **text);
/* The same for a name, which may end at = or :. Says whether it did. */
char *word_take_name(char **text, bool *assigned);
/* Refuses whatever is left. */
bool words_end(const char *rest, Error *error);
/* A whole number from 1 to `count`, as an index from 0; or -1. */
int word_index(const char *word, int count, const char *kind, Error *error);
/* "on" or nothing, "off", or "toggle". */
bool word_switch(const char *word, bool *flag, Error *error);
/* +1 for "next", -1 for "previous", and otherwise 0. */
int word_direction(const char *word);

#endif
