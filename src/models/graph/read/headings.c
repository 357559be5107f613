/* The names above a table's columns and before its rows, as R, pandas and spreadsheets put them. */
#include "metastab/base/text.h"

#include "scanner.h"
#include "typed.h"

#include <string.h>

typedef struct {
    const char *ends; /* of a cell */
    Scanner columns;  /* at the first one's heading */
    int states;
    bool has_labels; /* before the rows */
} Headings;

static Scanner next_row(Scanner scan)
{
    scan.at = next_line(scan.at);
    scan_skip(&scan, " \n");
    return scan;
}

/* Or 0, if one is empty. */
static int count_cells(Scanner scan, const char *ends)
{
    int count = 0;
    for (char cell[VERTEX_NAME_BYTES]; *scan.at && *scan.at != '\n'; count++)
        if (!scan_cell(&scan, ends, cell))
            return 0;
    return count;
}

static bool begins_with_number(Scanner scan)
{
    scan_skip(&scan, "'\"");
    return scan_number(&scan, &(double){0});
}

/* Headings that are numbers count only where the shape leaves no doubt. */
static bool find_headings(Headings *found, Scanner top)
{
    if (top.at[strcspn(top.at, "\n=;&\\" OPENING)] != '\n')
        return false;
    found->ends = top.at[strcspn(top.at, ",\n")] == ',' ? ",\n" : " \n";
    for (Scanner row = next_row(top); *row.at; row = next_row(row))
        found->states++;
    Scanner row = next_row(top);
    found->has_labels = count_cells(row, found->ends) == found->states + 1;
    scan_take(&top, "\"\"");
    scan_take(&top, ",");
    scan_skip(&top, " ");
    const bool worded = !begins_with_number(top);
    char first[VERTEX_NAME_BYTES], label[VERTEX_NAME_BYTES];
    const bool has_corner = worded && found->has_labels &&
                            count_cells(top, found->ends) == found->states + 1 &&
                            scan_cell(&top, found->ends, first);
    found->columns = top;
    return found->states > 1 && count_cells(top, found->ends) == found->states &&
           (worded || found->has_labels) && scan_cell(&top, found->ends, first) &&
           (!has_corner || (scan_cell(&row, found->ends, label) && !strcmp(first, label)));
}

static bool check_columns(const VertexNames *names, Headings headings, Error *error)
{
    for (int column = 0; column < headings.states; column++) {
        char name[VERTEX_NAME_BYTES];
        scan_cell(&headings.columns, headings.ends, name);
        const int row = vertex_named(names, name);
        if (row != NO_VERTEX && row != column)
            return error_refuse(error, "%.60s is row %d but column %d; put both in one order", name,
                                row + 1, column + 1);
    }
    return true;
}

bool take_headings(TypedChain *typed, char *text, Error *error)
{
    Headings headings = {0};
    Error doubt = {0};
    if (!find_headings(&headings, (Scanner){text, &doubt, 0, ""}))
        return true;
    Scanner row = {text, error, 0, ""}, column = headings.columns;
    for (int state = 0; state < headings.states; state++) {
        char name[VERTEX_NAME_BYTES];
        row = next_row(row);
        char *label = text + (row.at - text);
        if (!scan_cell(headings.has_labels ? &row : &column, headings.ends, name) ||
            !typed_new_state(typed, name, error))
            return error_prefix(error, "row %d: ", state + 1);
        memset(label, ' ', (size_t)(row.at - label));
    }
    if (!check_columns(typed->names, headings, error))
        return false;
    memset(text, ' ', strcspn(text, "\n"));
    return true;
}
