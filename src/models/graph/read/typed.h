/* A chain as it was typed: its states' names, and a square table of chances or weights. */
#ifndef METASTAB_MODELS_GRAPH_READ_TYPED_H
#define METASTAB_MODELS_GRAPH_READ_TYPED_H

#include "metastab/core/chart.h"

enum { MAX_VERTICES = 2000, NAME_SLOTS = 4096, NO_VERTEX = -1 };

typedef struct {
    int count;
    char *name[MAX_VERTICES];
    int16_t slot[NAME_SLOTS]; /* by hash: 1 + a vertex, or 0 */
} VertexNames;

int vertex_named(const VertexNames *names, const char *name);
/* The same for what a user types later, which may be spelled otherwise; or NO_VERTEX. */
int vertex_find(const VertexNames *names, const char *name, Error *error);

typedef struct Family Family;

typedef struct {
    const Family *family; /* NULL for none */
    int size;             /* the number that grows */
    int other;            /* 0 unless a second was typed */
} FamilyMember;

struct Family {
    const char *name, *usage;
    const char *size_name;
    int least, far, most; /* sizes; the growth of its times shows by `far` */
    bool takes_other;     /* before the size */
    double (*count)(FamilyMember member);
    bool (*joins)(FamilyMember member, int lower, int higher);
    Point (*place)(FamilyMember member, int vertex);
};

enum { FAMILY_COUNT = 7 };
extern const Family families[FAMILY_COUNT];

typedef struct {
    VertexNames *names;
    int stride;
    double *entry;       /* by rows */
    FamilyMember member; /* that has just these vertices */
    bool amended;        /* with further edges */
} TypedChain;

static inline double *typed_row(const TypedChain *typed, int row)
{
    return typed->entry + (size_t)row * (size_t)typed->stride;
}

/* Finds or adds a vertex. NO_VERTEX past the limit. */
int typed_vertex(TypedChain *typed, const char *name, Error *error);
/* Adds one that must be new. */
bool typed_new_state(TypedChain *typed, const char *name, Error *error);
/* Adds the vertices 1 to `count`. */
void typed_number_vertices(TypedChain *typed, int count);

/* Takes out the rounding of a printout, and refuses any greater fault. */
bool typed_normalise_rows(const TypedChain *typed, Error *error);

/* Each begins from empty names, and leaves rows of chances that sum to 1. */
bool read_matrix(TypedChain *typed, const char *text, Error *error);
bool read_edges(TypedChain *typed, const char *text, Error *error);
/* A matrix by its entries that are not 0: a->b:0.5. */
bool read_arrows(TypedChain *typed, const char *text, Error *error);

/* Where a table has headings, they name the states and are blanked out of the text. */
bool take_headings(TypedChain *typed, char *text, Error *error);

/* Marks the vertices of a list such as a,b or 1..12. */
bool read_vertices(const VertexNames *names, const char *text, bool *listed, Error *error);

#endif
