/* Text files, and the lines and words of the command language. */
#ifndef METASTAB_BASE_SCRIPT_H
#define METASTAB_BASE_SCRIPT_H

#include "metastab/base/settings.h"
#include "metastab/base/text.h"

#include <limits.h>
#include <stdio.h>

enum { LINE_BYTES = SETTINGS_BYTES };

/* A file's text, with \n for every line ending; or NULL. Given a role, the file is an input from
 * then on, and safe from output. */
char *source_read(const char *path, const char *role, Error *error);

typedef struct {
    char text[PATH_MAX];
} Path;

/* The program's folders under $XDG_CONFIG_HOME and $XDG_STATE_HOME, and a name within them. */
Path path_in_config(const char *name);
Path path_in_state(const char *name);
/* A path as typed: perhaps quoted, perhaps under ~. */
Path path_typed(const char *typed);

typedef struct {
    const char *file; /* for messages */
    const char *text;
    int first_line;
} Script;

typedef struct {
    int number;
    const char *text;    /* without its comment */
    const char *comment; /* what follows the #, or "" */
} Line;

typedef bool (*LineReader)(void *context, const Line *line, Error *error);
/* Stops at the first error, and puts the file and line before it. A reader that blames an earlier
 * line stores its number in *blamed; `blamed` may be NULL. */
bool script_read(const Script *script, LineReader reader, void *context, const int *blamed,
                 Error *error);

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

char *text_copy(const char *text);
/* Past the newline, or else at the end. */
char *next_line(const char *line);
/* Makes every kind of space a ' ', in place. */
char *text_with_plain_spaces(char *text);

#endif
