/* The vertices' names, and lists of them. */
#include "metastab/base/memo.h"
#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include "scanner.h"
#include "typed.h"

#include <stdlib.h>
#include <string.h>

static int slot_of(const VertexNames *names, const char *name)
{
    int slot = (int)(digest_add(0, name, strlen(name)) % NAME_SLOTS);
    while (names->slot[slot] && strcmp(names->name[names->slot[slot] - 1], name) != 0)
        slot = (slot + 1) % NAME_SLOTS;
    return slot;
}

int vertex_named(const VertexNames *names, const char *name)
{
    return names->slot[slot_of(names, name)] - 1;
}

int vertex_find(const VertexNames *names, const char *name, Error *error)
{
    int vertex = vertex_named(names, name);
    for (int i = 0; vertex == NO_VERTEX && i < names->count; i++) {
        char plain[4 * VERTEX_NAME_BYTES];
        if (text_plain(plain, sizeof plain, names->name[i], error) && !strcmp(plain, name))
            vertex = i;
    }
    if (vertex != NO_VERTEX)
        return vertex;
    if (name[strspn(name, "0123456789")])
        return text_choose(name, (const char *const *)names->name, names->count, "vertex", error);
    error_refuse(error, "there is no vertex %.60s; the first is %.60s and the last is %.60s", name,
                 names->name[0], names->name[names->count - 1]);
    return NO_VERTEX;
}

static void make_room(TypedChain *typed, int count)
{
    if (count <= typed->stride)
        return;
    const TypedChain old = *typed;
    typed->stride = int_clamp(2 * old.stride, count, MAX_VERTICES);
    typed->entry = allocate((size_t)typed->stride * (size_t)typed->stride, sizeof(double));
    for (int row = 0; row < old.stride; row++)
        memcpy(typed_row(typed, row), typed_row(&old, row), (size_t)old.stride * sizeof(double));
    free(old.entry);
}

int typed_vertex(TypedChain *typed, const char *name, Error *error)
{
    VertexNames *names = typed->names;
    int16_t *slot = &names->slot[slot_of(names, name)];
    if (!*slot && names->count == MAX_VERTICES) {
        error_refuse(error, "it is past the limit of 2,000 vertices");
    } else if (!*slot) {
        names->name[names->count++] = text_copy(name);
        *slot = (int16_t)names->count;
        make_room(typed, names->count);
    }
    return *slot - 1;
}

bool typed_new_state(TypedChain *typed, const char *name, Error *error)
{
    return vertex_named(typed->names, name) == NO_VERTEX
               ? typed_vertex(typed, name, error) != NO_VERTEX
               : error_refuse(error, "two states are called %.60s", name);
}

void typed_number_vertices(TypedChain *typed, int count)
{
    make_room(typed, count);
    for (int i = 1; i <= count; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        typed_vertex(typed, name, &(Error){0});
    }
}

static bool takes_range_sign(Scanner *scanner)
{
    static const char *const signs[] = {"...", "..", "…", "-", ":"};
    Scanner ahead = *scanner;
    scan_skip(&ahead, " ,");
    for (int i = 0; i < LENGTH(signs); i++)
        if (scan_take(&ahead, signs[i])) {
            scan_skip(&ahead, " ,");
            *scanner = ahead;
            return true;
        }
    return false;
}

/* Whole numbers run by value, and other names in the order in which they were typed. */
static bool mark_range(const VertexNames *names, int first, int last, bool *listed, Error *error)
{
    char *first_end, *last_end;
    const long low = strtol(names->name[first], &first_end, 10);
    const long high = strtol(names->name[last], &last_end, 10);
    const bool numbered = !*first_end && !*last_end;
    if (numbered ? low > high : first > last)
        return error_refuse(error, "the range from %.60s to %.60s runs backwards",
                            names->name[first], names->name[last]);
    for (int i = 0; i < names->count; i++) {
        char *end;
        const long number = strtol(names->name[i], &end, 10);
        listed[i] |= numbered ? !*end && number >= low && number <= high : i >= first && i <= last;
    }
    return true;
}

static int scan_vertex(Scanner *scanner, const VertexNames *names)
{
    char name[VERTEX_NAME_BYTES];
    if (!scan_name(scanner, name))
        return NO_VERTEX;
    if (!scan_sees(scanner, "<>="))
        return vertex_find(names, name, scanner->error);
    error_refuse(scanner->error, "on a graph it is a list of vertices, such as a,b or 1..12");
    return NO_VERTEX;
}

bool read_vertices(const VertexNames *names, const char *text, bool *listed, Error *error)
{
    Scanner scanner = {text, error, 0, ""};
    int last = vertex_named(names, text);
    if (last != NO_VERTEX)
        return listed[last] = true;
    for (scan_skip(&scanner, " ,;\n"); *scanner.at; scan_skip(&scanner, " ,;\n")) {
        scanner.at += !strncmp(scanner.at, "c(", 2);
        if (scan_sees(&scanner, OPENING CLOSING)) {
            if (!scan_bracket(&scanner))
                return false;
            continue;
        }
        const int first = last = scan_vertex(&scanner, names);
        if (first != NO_VERTEX && takes_range_sign(&scanner))
            last = scan_vertex(&scanner, names);
        if (last == NO_VERTEX || (last != first && !mark_range(names, first, last, listed, error)))
            return false;
        listed[last] = true;
    }
    return scan_end(&scanner) && (last != NO_VERTEX || error_refuse(error, "it names no vertex"));
}
