/* A list, an item at a time; and a matrix as a list of arrows. */
#include "items.h"

#include "metastab/base/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BETWEEN_ITEMS " ,;\n"

bool item_add_vertex(EdgeReader *reader, const char *name)
{
    const int vertex = typed_vertex(reader->typed, name, reader->scan.error);
    reader->walk[reader->length++] = vertex;
    return vertex != NO_VERTEX;
}

/* Names the item, and its line if there are several. */
static bool blame_item(const char *text, const char *item, const char *reached, Error *error)
{
    enum { LONGEST_SHOWN = 40 };
    int line = 1, length = (int)(reached - item) + (int)strcspn(reached, ",;\n");
    for (const char *at = text; at < item; at++)
        line += *at == '\n';
    length = (int)fmin(fmin(length, (double)strcspn(item, "\n")), LONGEST_SHOWN);
    while (length > 0 && (item[length] & 0xc0) == 0x80)
        length--;
    if (strchr(text, '\n'))
        return error_prefix(error, "line %d of the list, '%.*s': ", line, length, item);
    return error_prefix(error, "at character %d, '%.*s': ", (int)(item - text) + 1, length, item);
}

bool read_items(TypedChain *typed, const char *text, bool (*read_one)(EdgeReader *), Error *error)
{
    EdgeReader reader = {.scan = {text, error, 0, ""},
                         .typed = typed,
                         .text = text,
                         .walk = allocate(strlen(text) + 1, sizeof(int))};
    Scanner *scan = &reader.scan;
    bool read = true;
    for (scan_skip(scan, BETWEEN_ITEMS); read && *scan->at; scan_skip(scan, BETWEEN_ITEMS)) {
        const char *item = scan->at;
        reader.length = 0;
        read = read_one(&reader) || blame_item(text, item, scan->at, error);
    }
    free(reader.walk);
    return read && scan_end(scan);
}

static bool read_arrow(EdgeReader *reader)
{
    Scanner *scan = &reader->scan;
    char from[VERTEX_NAME_BYTES], to[VERTEX_NAME_BYTES];
    double chance;
    if (!scan_name(scan, from))
        return false;
    const bool points = scan_take(scan, "->") || scan_take(scan, "→");
    scan_skip(scan, " ");
    if (points && !scan_name(scan, to))
        return false;
    if (!points || !(scan_take(scan, ":") || scan_take(scan, "=")))
        return error_refuse(scan->error, "write each arrow with its chance, as in a->b:0.5");
    if (!scan_number(scan, &chance) || !item_add_vertex(reader, from) ||
        !item_add_vertex(reader, to))
        return false;
    typed_row(reader->typed, reader->walk[0])[reader->walk[1]] += chance;
    return true;
}

bool read_arrows(TypedChain *typed, const char *text, Error *error)
{
    return read_items(typed, text, read_arrow, error) && typed_normalise_rows(typed, error);
}
