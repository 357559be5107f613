#include "metastab/tui/gallery.h"

/* NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

Gallery *gallery_new(void)
{
    return NULL;
}

void gallery_free(Gallery *gallery)
{
}

void gallery_reset(Gallery *gallery, int columns, int rows)
{
}

Canvas *gallery_canvas(Gallery *gallery, CellSize cell, GridStyle style, bool urgent)
{
    return NULL;
}

bool gallery_finish(Gallery *gallery)
{
    return true;
}

bool gallery_matches(const Gallery *gallery, const Cell *cells, Glyphs code)
{
    return true;
}

void gallery_hang(Gallery *gallery, const Cell *cells, Glyphs code)
{
}

bool gallery_has_news(Gallery *gallery)
{
    return false;
}

int gallery_send(Gallery *gallery)
{
    return 0;
}

bool gallery_is_behind(const Gallery *gallery)
{
    return false;
}
/* NOLINTEND(misc-unused-parameters) */
