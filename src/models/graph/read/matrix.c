/* A matrix as Python, R, MATLAB, Mathematica and TeX write or print it. Its entries are taken as
 * they come, brackets and line ends part them into rows, and the shape is checked at the end. */
#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include "scanner.h"
#include "typed.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BETWEEN_PIECES " ,&$'\""

typedef enum { HOLDS_ROWS, HOLDS_VECTOR, HOLDS_ARGUMENTS, HOLDS_SHAPE } BracketUse;

typedef struct {
    BracketUse use;
    int first;     /* entry */
    double factor; /* that stood before it */
} OpenBracket;

typedef struct {
    Scanner scan;
    TypedChain *typed;
    double *entry;
    int count;
    int rows, row_end[MAX_VERTICES + 1];
    OpenBracket open[DEEPEST_BRACKET];
    double factor; /* for the next bracket */
    bool transposed, after_bracket;
    int by_row;     /* as stated; -1 where it is not */
    double side[2]; /* as stated; 0 where it is not */
} MatrixReader;

static int row_begin(const MatrixReader *reader, int row)
{
    return row ? reader->row_end[row - 1] : 0;
}

static bool end_row(MatrixReader *reader)
{
    if (reader->count > row_begin(reader, reader->rows))
        reader->row_end[reader->rows++] = reader->count;
    return reader->rows <= MAX_VERTICES ||
           error_refuse(reader->scan.error, "it is past the limit of 2,000 states");
}

/* numpy and R's users break long rows. */
static bool line_ends_row(const MatrixReader *reader)
{
    int nested = 0;
    for (int i = 0; i < reader->scan.depth; i++)
        nested += reader->open[i].use == HOLDS_VECTOR ? 2 : reader->open[i].use == HOLDS_ROWS;
    return nested < 2;
}

static bool open_bracket(MatrixReader *reader, BracketUse use)
{
    if (!scan_bracket(&reader->scan))
        return false;
    reader->open[reader->scan.depth - 1] = (OpenBracket){use, reader->count, reader->factor};
    reader->factor = 1;
    return true;
}

static bool close_bracket(MatrixReader *reader)
{
    Scanner *scan = &reader->scan;
    if (!scan_bracket(scan))
        return false;
    const OpenBracket *closed = &reader->open[scan->depth];
    reader->transposed ^= scan_take(scan, ".T") || (scan->depth == 0 && scan_take(scan, "'"));
    reader->after_bracket = true;
    double factor = 1, divisor = 1;
    if (scan_take(scan, "//"))
        scan->at += strlen(scan->at);
    if ((scan_take(scan, "/") && !scan_number(scan, &divisor)) ||
        (scan_take(scan, "*") && !scan_number(scan, &factor)))
        return false;
    for (int i = closed->first; i < reader->count; i++)
        reader->entry[i] *= closed->factor * factor / divisor;
    return end_row(reader);
}

/* R prints [,2] over a column and [2,] before a row. */
static bool skip_label(Scanner *scan)
{
    const char *at = scan->at + 1;
    const bool column = *at == ',';
    const size_t digits = strspn(at + column, "0123456789");
    const char *end = column ? "]" : ",]";
    if (*scan->at != '[' || !digits || strncmp(at + column + digits, end, strlen(end)) != 0)
        return false;
    scan->at = at + digits + 2;
    return true;
}

/* \begin{pmatrix}, \end{pmatrix} or \begin{array}{cc}. */
static bool skip_environment(Scanner *scan)
{
    const bool skipped = scan_take(scan, "\\begin{") || scan_take(scan, "\\end{");
    for (bool open = skipped; open; open = scan_take(scan, "}") && scan_take(scan, "{"))
        scan->at += strcspn(scan->at, "}");
    return skipped;
}

static bool read_side(MatrixReader *reader)
{
    return scan_number(&reader->scan, &reader->side[reader->side[0] != 0]);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '.' || text[length] == '_')
        length++;
    return length;
}

static void skip_argument(Scanner *scan)
{
    for (int depth = 0; *scan->at && (depth > 0 || !scan_sees(scan, "," CLOSING)); scan->at++)
        depth += scan_sees(scan, OPENING) - scan_sees(scan, CLOSING);
}

static bool read_order(MatrixReader *reader)
{
    scan_skip(&reader->scan, " ");
    if (!scan_sees(&reader->scan, "TtFf"))
        return error_refuse(reader->scan.error, "byrow is TRUE or FALSE");
    reader->by_row = scan_sees(&reader->scan, "Tt");
    skip_argument(&reader->scan);
    return true;
}

/* From list(c("sun", "rain"), ...). Names in a variable are not to be had. */
static bool read_dimnames(MatrixReader *reader)
{
    Scanner names = reader->scan;
    skip_argument(&reader->scan);
    const bool listed = scan_take(&names, "list(") && scan_take(&names, "c(");
    for (scan_skip(&names, " "); listed && scan_sees(&names, "'\""); scan_skip(&names, " ,\n")) {
        char name[VERTEX_NAME_BYTES];
        if (!scan_name(&names, name) || !typed_new_state(reader->typed, name, names.error))
            return false;
    }
    return true;
}

/* Any other name is the matrix's own, as in P = [...]. */
static bool read_assignment(MatrixReader *reader, const char *name)
{
    if (!strcmp(name, "nrow") || !strcmp(name, "ncol"))
        return read_side(reader);
    if (!strcmp(name, "byrow"))
        return read_order(reader);
    if (!strcmp(name, "dimnames"))
        return read_dimnames(reader);
    if (!strcmp(name, "dtype"))
        skip_argument(&reader->scan);
    return true;
}

static bool is_in(const MatrixReader *reader, BracketUse use)
{
    return reader->scan.depth > 0 && reader->open[reader->scan.depth - 1].use == use;
}

/* False where the word is none of these, and so begins a formula. */
static bool find_call(MatrixReader *reader, const char *name, BracketUse *use)
{
    static const char *const calls[] = {"c",         "matrix", "reshape", "t",       "cbind",
                                        "transpose", "rbind",  "array",   "asarray", "tensor"};
    enum { CALL_C, CALL_MATRIX, CALL_RESHAPE, CALL_T, CALL_CBIND, CALL_TRANSPOSE };
    const int call = text_find(name, calls, LENGTH(calls));
    *use = call == CALL_C ? HOLDS_VECTOR : call <= CALL_RESHAPE ? HOLDS_SHAPE : HOLDS_ARGUMENTS;
    reader->transposed ^= call >= CALL_T && call <= CALL_TRANSPOSE;
    return call >= 0;
}

static bool read_entry(MatrixReader *reader)
{
    Scanner *scan = &reader->scan;
    const char *text = scan->at;
    size_t length = number_length(text);
    scan->at += length;
    while (length > 0 && text[length - 1] == ' ')
        length--;
    const bool scales = length > 0 && scan_sees(scan, "[{") && text[length - 1] == '*';
    double *value = scales ? &reader->factor : &reader->entry[reader->count];
    if (!number_value(text, length - scales, value, scan->error))
        return error_prefix(scan->error, "row %d, entry %d: ", reader->rows + 1,
                            reader->count - row_begin(reader, reader->rows) + 1);
    reader->count += !scales;
    return true;
}

/* What follows the entries of R's matrix(c(...), 2, 2, TRUE). */
static bool wants_shape(const MatrixReader *reader)
{
    return is_in(reader, HOLDS_SHAPE) && reader->after_bracket;
}

static bool read_word_or_entry(MatrixReader *reader)
{
    Scanner *scan = &reader->scan, ahead = *scan;
    const bool is_word = isalpha((unsigned char)scan->at[*scan->at == '.']);
    char word[32] = "";
    if (is_word) {
        ahead.at += word_length(scan->at);
        snprintf(word, sizeof word, "%.*s", (int)(ahead.at - scan->at), scan->at);
    }
    const char *name = strrchr(word, '.') ? strrchr(word, '.') + 1 : word;
    BracketUse use;
    if (is_word && (scan_take(&ahead, "=") || scan_take(&ahead, "<-"))) {
        scan->at = ahead.at;
        return read_assignment(reader, name);
    }
    if (is_word && scan_sees(&ahead, "([") && find_call(reader, name, &use)) {
        scan->at = ahead.at;
        if (use == HOLDS_VECTOR && is_in(reader, HOLDS_SHAPE) && reader->by_row < 0)
            reader->by_row = false;
        return open_bracket(reader, use);
    }
    if (wants_shape(reader))
        return is_word ? read_order(reader) : read_side(reader);
    return read_entry(reader);
}

/* A parenthesis may begin a row, as in (1/2, 1/2), or an entry, as in (1 - 1/3)/2. */
static bool opens_row(const Scanner *scan)
{
    return scan_sees(scan, "[{") ||
           (*scan->at == '(' && scan->at[1 + number_length(scan->at + 1)] != ')');
}

static bool read_piece(MatrixReader *reader)
{
    Scanner *scan = &reader->scan;
    if (skip_label(scan) || skip_environment(scan) || scan_take(scan, "...\n"))
        return true;
    if (scan_take(scan, "...") || scan_take(scan, "…"))
        return error_refuse(scan->error, "row %d: the dots leave entries out; print them all",
                            reader->rows + 1);
    if (scan_take(scan, "\n"))
        return !line_ends_row(reader) || end_row(reader);
    if (scan_take(scan, ";") || scan_take(scan, "\\\\"))
        return end_row(reader);
    if (opens_row(scan))
        return open_bracket(reader, HOLDS_ROWS);
    if (scan_sees(scan, CLOSING))
        return close_bracket(reader) ||
               error_prefix(scan->error, "after row %d: ", reader->rows + 1);
    return read_word_or_entry(reader);
}

static int row_length(const MatrixReader *reader, int row)
{
    return reader->row_end[row] - row_begin(reader, row);
}

/* The number of states, or 0. One run of entries is cut into rows. */
static int find_side(const MatrixReader *reader, Error *error)
{
    const int rows = reader->rows, side = rows > 1 ? rows : (int)lround(sqrt(reader->count));
    const int named = reader->typed->names->count;
    int odd = 0, alike = 0;
    while (odd < rows && row_length(reader, odd) == rows)
        odd++;
    while (alike < rows && row_length(reader, alike) == row_length(reader, 0))
        alike++;
    if (rows == 0)
        error_refuse(error, "it has no entries");
    else if (rows > 1 && odd < rows && alike < rows)
        error_refuse(error, "row %d has %d entr%s, but there are %d rows", odd + 1,
                     row_length(reader, odd), row_length(reader, odd) == 1 ? "y" : "ies", rows);
    else if (side * side != reader->count)
        error_refuse(error, "it has %d row%s of %d entries, and must be square%s", rows,
                     rows == 1 ? "" : "s", row_length(reader, 0),
                     row_length(reader, 0) == 2 * rows ? "; a decimal takes a point, as in 0.5"
                                                       : "");
    else if (side > MAX_VERTICES)
        error_refuse(error, "it is past the limit of 2,000 states");
    else if ((reader->side[0] && reader->side[0] != side) ||
             (reader->side[1] && reader->side[1] != side))
        error_refuse(error, "its %d entries make a square of side %d, not of the stated size",
                     reader->count, side);
    else if (named && named != side)
        error_refuse(error, "it has %d names for %d states", named, side);
    else
        return side;
    return 0;
}

static bool read_pieces(MatrixReader *reader)
{
    Scanner *scan = &reader->scan;
    for (scan_skip(scan, BETWEEN_PIECES); *scan->at; scan_skip(scan, BETWEEN_PIECES))
        if (!read_piece(reader))
            return false;
    return scan_end(scan) && end_row(reader);
}

bool read_matrix(TypedChain *typed, const char *text, Error *error)
{
    if (strstr(text, "->") || strstr(text, "→"))
        return read_arrows(typed, text, error);
    char *table = text_copy(text);
    MatrixReader reader = {.scan = {table, error, 0, ""},
                           .typed = typed,
                           .entry = allocate(strlen(text) + 1, sizeof(double)),
                           .factor = 1,
                           .by_row = -1};
    const int side =
        take_headings(typed, table, error) && read_pieces(&reader) ? find_side(&reader, error) : 0;
    const bool flipped = reader.transposed != (reader.by_row == 0);
    if (typed->names->count == 0)
        typed_number_vertices(typed, side);
    for (int i = 0; i < side; i++)
        for (int j = 0; j < side; j++)
            typed_row(typed, i)[j] = reader.entry[flipped ? j * side + i : i * side + j];
    free(reader.entry);
    free(table);
    return side > 0 && typed_normalise_rows(typed, error);
}
