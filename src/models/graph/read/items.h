/* What lists of edges and of arrows share. */
#ifndef METASTAB_MODELS_GRAPH_READ_ITEMS_H
#define METASTAB_MODELS_GRAPH_READ_ITEMS_H

#include "scanner.h"
#include "typed.h"

typedef struct {
    Scanner scan;
    TypedChain *typed;
    const char *text;
    int *walk, length; /* the vertices of the item in hand, each joined to the next */
    bool has_heading;
} EdgeReader;

bool item_add_vertex(EdgeReader *reader, const char *name);
/* A fault is named with its item. */
bool read_items(TypedChain *typed, const char *text, bool (*read_one)(EdgeReader *), Error *error);

#endif
