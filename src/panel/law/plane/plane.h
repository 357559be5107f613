/* The marks on a plane's map. */
#ifndef METASTAB_PANEL_PLANE_H
#define METASTAB_PANEL_PLANE_H

#include "panel/law/map.h"
#include "terrain.h"

void plane_draw_lines(const Panel *panel, const Projection *projection, const Contours *lines,
                      Ink ink, Stroke stroke);
void plane_fill_outline(const Panel *panel, const Projection *projection, const Contours *outline,
                        Ink ink);
/* Cells are too coarse for contours, so they get terraces, for the law to be drawn over. */
void plane_draw_terraces(const Panel *panel, const Projection *projection, const Terrain *terrain);
void plane_name_wells(const Panel *panel, const Projection *projection);
/* The last single step, if it was a move. Returns whether it was. */
bool plane_draw_proposal(const Panel *panel, const Projection *projection);

#endif
