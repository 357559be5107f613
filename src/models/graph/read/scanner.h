/* The pieces that typed matrices, edges and lists of vertices share. */
#ifndef METASTAB_MODELS_GRAPH_READ_SCANNER_H
#define METASTAB_MODELS_GRAPH_READ_SCANNER_H

#include "metastab/base/error.h"

enum { VERTEX_NAME_BYTES = 100, DEEPEST_BRACKET = 16 };

typedef struct {
    const char *at;
    Error *error;
    int depth;
    char open[DEEPEST_BRACKET];
} Scanner;

/* Whether the next character is one of these. */
bool scan_sees(const Scanner *scanner, const char *characters);
void scan_skip(Scanner *scanner, const char *characters);
/* Passes the text, and any spaces before it, if it comes next. */
bool scan_take(Scanner *scanner, const char *text);

#define OPENING "([{"
#define CLOSING ")]}"
/* Passes the bracket that comes next, which must match if it closes. */
bool scan_bracket(Scanner *scanner);
/* Refuses a bracket that is still open. */
bool scan_end(const Scanner *scanner);

/* A new copy. If it is a sheet with ; between its cells, that becomes , and its , a point.
 * NULL where it has decimal commas and points too, as 1.500 could then mean either thing. */
char *with_plain_cells(const char *text, Error *error);

/* The length of the number or formula that begins here: 0.5, 1/3, 1 - 1e-3, exp(-2), 25%. */
size_t number_length(const char *text);
bool number_value(const char *text, size_t length, double *value, Error *error);
bool scan_number(Scanner *scanner, double *value);

/* A vertex's name, bare or in quotes. */
bool scan_name(Scanner *scanner, char name[VERTEX_NAME_BYTES]);
/* The same in a table, where a bare one runs up to one of the `ends`. It passes that comma. */
bool scan_cell(Scanner *scanner, const char *ends, char name[VERTEX_NAME_BYTES]);

#endif
