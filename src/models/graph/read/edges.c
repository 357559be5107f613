/* A list of edges, and the lazy walk on it. */
#include "metastab/base/text.h"
#include "metastab/markov/vector.h"

#include "items.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* So that every chance fits a double. */
#define LIGHTEST 1e-150
#define HEAVIEST 1e140

static void join(const TypedChain *typed, int a, int b, double weight)
{
    typed_row(typed, a)[b] += weight;
    typed_row(typed, b)[a] = typed_row(typed, a)[b];
}

static bool join_walk(EdgeReader *reader, double weight)
{
    if (weight < 0)
        return error_refuse(reader->scan.error, "the weight is negative");
    if (weight > HEAVIEST || (weight > 0 && weight < LIGHTEST))
        return error_refuse(reader->scan.error, "a weight is limited to between %g and %g",
                            LIGHTEST, HEAVIEST);
    for (int i = 1; i < reader->length; i++)
        join(reader->typed, reader->walk[i - 1], reader->walk[i], weight);
    reader->typed->amended = true;
    return true;
}

static bool sees_any(Scanner scan, const char *const *signs)
{
    while (*signs && !scan_take(&scan, *signs))
        signs++;
    return *signs;
}

static bool sees_arrow(Scanner scan)
{
    static const char *const arrows[] = {"->", "-->", "<-", "=>", ">", "→", "←", NULL};
    return sees_any(scan, arrows) && !scan_take(&scan, "<->");
}

static bool take_link(Scanner *scan)
{
    static const char *const links[] = {"<->", "---", "--", "-", "—", "↔"};
    for (int i = 0; i < LENGTH(links) && !sees_arrow(*scan); i++)
        if (scan_take(scan, links[i])) {
            scan_skip(scan, " \n");
            return true;
        }
    return false;
}

static bool at_item_end(Scanner *scan)
{
    scan_skip(scan, " ");
    return !*scan->at || scan_sees(scan, ",;\n" CLOSING);
}

/* Python's {'weight': 2}, Graphviz's [weight=2], or the number alone. */
static bool read_weight(Scanner *scan, double *weight)
{
    scan_skip(scan, " ");
    const bool bracketed = scan_sees(scan, "[{");
    if (bracketed && !scan_bracket(scan))
        return false;
    scan_skip(scan, " '\"");
    if (scan_take(scan, "weight"))
        scan_skip(scan, " '\":=");
    if (!(bracketed && scan_sees(scan, CLOSING)) && !scan_number(scan, weight))
        return false;
    scan_skip(scan, "'\"");
    return true;
}

/* In "a-b 2 b-c" the 2 is a weight, and in "1-2 2-3" it is a vertex. */
static bool sees_bare_weight(Scanner scan)
{
    scan_skip(&scan, " ");
    if (scan_take(&scan, "[weight") ||
        (*scan.at == '(' && scan.at[1 + number_length(scan.at + 1)] == ')'))
        return true;
    if (!isdigit((unsigned char)*scan.at) && *scan.at != '.')
        return false;
    char *end;
    strtod(scan.at, &end);
    scan.at = end;
    return scan_sees(&scan, "/") || at_item_end(&scan) || (scan.at > end && !take_link(&scan));
}

/* a-b-c:2, after the first link. */
static bool read_walk(EdgeReader *reader)
{
    Scanner *scan = &reader->scan;
    do {
        char name[VERTEX_NAME_BYTES];
        if (!scan_name(scan, name) || !item_add_vertex(reader, name))
            return false;
    } while (take_link(scan));
    double weight = 1;
    const bool weighted = scan_take(scan, ":") || scan_take(scan, "=") || sees_bare_weight(*scan);
    return (!weighted || read_weight(scan, &weight)) && join_walk(reader, weight);
}

/* "a b 2" or "a,b,2", after the first name. */
static bool read_pair(EdgeReader *reader)
{
    Scanner *scan = &reader->scan;
    const bool commas = scan_take(scan, ",");
    scan_skip(scan, scan->depth > 1 ? " \n" : " ");
    char name[VERTEX_NAME_BYTES];
    const bool alone = at_item_end(scan);
    if (!alone && !scan_name(scan, name))
        return false;
    Scanner ahead = *scan;
    const bool negative = !strncmp(ahead.at, " -", 2) && isdigit((unsigned char)ahead.at[2]);
    if (alone || (!negative && take_link(&ahead)))
        return error_refuse(scan->error,
                            "%.60s is joined to nothing; write a-b or a-b:0.5, with a point in a "
                            "decimal and quotes round a name with a space",
                            reader->typed->names->name[reader->walk[0]]);
    if (commas)
        scan_take(scan, ",");
    scan_take(scan, ":");
    double weight = 1;
    if (!item_add_vertex(reader, name) || (!at_item_end(scan) && !read_weight(scan, &weight)))
        return false;
    if (commas)
        scan_take(scan, ",");
    return (at_item_end(scan) ||
            error_refuse(scan->error, "an edge is two vertices and a weight")) &&
           join_walk(reader, weight);
}

static bool read_sizes(Scanner *scan, FamilyMember *member)
{
    const Family *family = member->family;
    const bool bracketed = scan_take(scan, "(");
    double size[2] = {0, 0};
    bool fits = scan_number(scan, &size[0]);
    const bool both = bracketed && family->takes_other && scan_take(scan, ",");
    fits = fits && (!both || scan_number(scan, &size[1])) && (!bracketed || scan_take(scan, ")"));
    if (!fits || size[0] != round(size[0]) || size[1] != round(size[1]))
        return error_refuse(scan->error, "write it as in %s", family->usage);
    if (size[0] < 1 || size[both] < family->least)
        return error_refuse(scan->error, "the least is %s(%d)", family->name, family->least);
    member->size = (int)fmin(size[both], MAX_VERTICES + 1);
    member->other = both ? (int)fmin(size[0], MAX_VERTICES + 1) : 0;
    return family->count(*member) <= MAX_VERTICES ||
           error_refuse(scan->error, "it is past the limit of 2,000 vertices");
}

static bool read_family(EdgeReader *reader, const Family *family)
{
    TypedChain *typed = reader->typed;
    FamilyMember member = {.family = family};
    if (typed->names->count)
        return error_refuse(reader->scan.error, "a family comes first, and only once");
    if (!read_sizes(&reader->scan, &member))
        return false;
    const int count = (int)family->count(member);
    typed_number_vertices(typed, count);
    typed->member = member;
    for (int lower = 0; lower < count; lower++)
        for (int higher = lower + 1; higher < count; higher++)
            if (family->joins(member, lower, higher))
                join(typed, lower, higher, 1);
    return true;
}

static bool is_among(const char *word, const char *const *words, int count)
{
    return text_find(word, words, count) >= 0;
}

/* A spreadsheet's first line, such as source,target,weight. */
static bool skip_heading(Scanner *scan)
{
    static const char *const firsts[] = {"from", "source"}, *const seconds[] = {"to", "target"};
    Scanner ahead = *scan;
    char first[VERTEX_NAME_BYTES], second[VERTEX_NAME_BYTES];
    if (!scan_name(&ahead, first))
        return false;
    scan_skip(&ahead, " ,");
    if (!is_among(first, firsts, LENGTH(firsts)) || !scan_name(&ahead, second) ||
        !is_among(second, seconds, LENGTH(seconds)))
        return false;
    scan->at = next_line(ahead.at);
    return true;
}

static bool has_link(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (sees_arrow((Scanner){.at = text + i}) || take_link(&(Scanner){.at = text + i}))
            return true;
    return false;
}

/* A line of a spreadsheet, whose bare names may hold spaces: "New York,Boston". Only a weight or
 * a heading tells it from the lists "a b, b c" and "a-b,b-c". */
static bool take_cells(EdgeReader *reader, char names[2][VERTEX_NAME_BYTES], double *weight)
{
    Error doubt = {0};
    Scanner ahead = {reader->scan.at, &doubt, 0, ""};
    const char *line = ahead.at, *comma = line;
    if (reader->scan.depth == 0 && (line == reader->text || line[-1] == '\n'))
        comma += strcspn(line, ",\n");
    if (*comma != ',' || !scan_cell(&ahead, ",\n", names[0]) || !scan_cell(&ahead, ",\n", names[1]))
        return false;
    char *end = NULL;
    const size_t length = (size_t)(ahead.at - line);
    const bool weighted = isdigit((unsigned char)*ahead.at) || *ahead.at == '.';
    if (weighted) /* no formula, or the 3-1 of 1-2,2-3,3-1 would be one */
        *weight = strtod(ahead.at, &end);
    const char *after = weighted ? end : ahead.at;
    const bool has_rows = *after || line > reader->text;
    const bool is_plain = strcspn(line, ":=<>;" OPENING "\n") >= length;
    const bool is_clear =
        weighted || (comma[1] != ' ' && after[-1] != ',' && !has_link(line, length));
    if ((*after && *after != '\n') || !(reader->has_heading || (has_rows && is_plain && is_clear)))
        return false;
    reader->scan.at = after;
    return true;
}

static bool read_item(EdgeReader *reader)
{
    static const char *const wrappers[] = {"c", "list", "rbind", "array", "np.array", "graph"};
    Scanner *scan = &reader->scan;
    char name[VERTEX_NAME_BYTES];
    if (reader->typed->names->count && scan_sees(scan, "(") && scan->at[1] == '(')
        return error_refuse(scan->error, "a vertex cannot be a tuple; number the vertices");
    if (scan_sees(scan, OPENING CLOSING))
        return scan_bracket(scan);
    const bool first = reader->typed->names->count == 0;
    if (first && skip_heading(scan))
        return reader->has_heading = true;
    char cells[2][VERTEX_NAME_BYTES];
    double weight = 1;
    if (take_cells(reader, cells, &weight))
        return item_add_vertex(reader, cells[0]) && item_add_vertex(reader, cells[1]) &&
               join_walk(reader, weight);
    if (!scan_name(scan, name))
        return false;
    Scanner ahead = *scan;
    scan_skip(&ahead, " ");
    const bool called = scan_sees(&ahead, OPENING);
    if (called && is_among(name, wrappers, LENGTH(wrappers)))
        return true;
    const char *family_names[FAMILY_COUNT];
    for (int i = 0; i < FAMILY_COUNT; i++)
        family_names[i] = families[i].name;
    const bool sized = first && !ahead.at[strspn(ahead.at, "0123456789")];
    if (called || (sized && is_among(name, family_names, FAMILY_COUNT))) {
        const int family = text_choose(name, family_names, FAMILY_COUNT, "family", scan->error);
        return family >= 0 && read_family(reader, &families[family]);
    }
    if (!item_add_vertex(reader, name) ||
        (!sees_arrow(*scan) && !(take_link(scan) ? read_walk(reader) : read_pair(reader))))
        return false;
    return !sees_arrow(*scan) ||
           error_refuse(scan->error,
                        "an edge goes both ways; for arrows, type a matrix, as in a->b:0.5");
}

bool read_edges(TypedChain *typed, const char *text, Error *error)
{
    const bool read = read_items(typed, text, read_item, error);
    const int count = typed->names->count;
    if (typed->member.family && typed->member.family->count(typed->member) != count)
        typed->member.family = NULL;
    for (int i = 0; read && i < count; i++) {
        double *row = typed_row(typed, i);
        const double degree = vector_size(row, count);
        for (int j = 0; j < count; j++)
            if (row[j] > 0)
                row[j] /= 2 * degree;
        row[i] += degree > 0 ? 0.5 : 1;
    }
    return read;
}
