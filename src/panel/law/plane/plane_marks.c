#include "plane.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

enum { CIRCLE_POINTS = 40, CELLS_TO_A_NAME = 50 };

void plane_draw_lines(const Panel *panel, const Projection *projection, const Contours *lines,
                      Ink ink, Stroke stroke)
{
    Spot *spots = allocate((size_t)lines->count + 1, sizeof *spots);
    for (int i = 0; i < lines->count; i++)
        spots[i] = projection_spot(projection, lines->point[i]);
    canvas_line(panel->canvas, spots, lines->count, ink, stroke);
    free(spots);
}

typedef struct {
    const Projection *projection;
    const Contours *outline;
    Ink ink;
} Filling;

/* A dot is inside if the outline crosses its row an odd number of times to its left. */
static void shade_inside(const void *context, Spot first, double pitch, int count, uint8_t *inks)
{
    const Filling *filling = context;
    memset(inks, INK_NONE, (size_t)count);
    for (int i = 1; i < filling->outline->count; i++) {
        const Spot from = projection_spot(filling->projection, filling->outline->point[i - 1]),
                   to = projection_spot(filling->projection, filling->outline->point[i]);
        if (isnan(from.y + to.y) || (from.y < first.y) == (to.y < first.y))
            continue;
        const double x = from.x + (to.x - from.x) * (first.y - from.y) / (to.y - from.y);
        for (int dot = (int)fmax(ceil((x - first.x) / pitch), 0); dot < count; dot++)
            inks[dot] ^= (uint8_t)filling->ink;
    }
}

void plane_fill_outline(const Panel *panel, const Projection *projection, const Contours *outline,
                        Ink ink)
{
    canvas_shade(panel->canvas, projection->box, shade_inside,
                 &(Filling){projection, outline, ink});
}

typedef struct {
    const Projection *projection;
    const Terrain *terrain;
    Spot dot;
} Terraces;

/* The lowest ground in a dot, so that no narrow way is lost between two of them. */
static float height_under(const Terraces *terraces, Spot spot)
{
    enum { LOOKS = 5 };
    float lowest = INFINITY;
    for (int i = 0; i < LOOKS; i++) {
        const double offset = (i + 0.5) / LOOKS - 0.5;
        const Spot look = {spot.x + offset * terraces->dot.x, spot.y + offset * terraces->dot.y};
        const int bin =
            chart_bin_at(terraces->projection->chart, projection_point(terraces->projection, look));
        lowest = bin == NO_BIN ? lowest : fminf(lowest, terraces->terrain->height[bin]);
    }
    return lowest;
}

/* Two bands lie below the highest pass, and one above it. Flat ground takes the plainest. */
static void shade_terraces(const void *context, Spot first, double pitch, int count, uint8_t *inks)
{
    static const uint8_t bands[] = {INK_SURFACE, INK_FAINT, INK_SURFACE, INK_NONE};
    const Terraces *terraces = context;
    const Terrain *terrain = terraces->terrain;
    for (int dot = 0; dot < count; dot++) {
        const double band =
            2 * height_under(terraces, (Spot){first.x + dot * pitch, first.y}) / terrain->pass;
        inks[dot] = bands[(int)fmin(fmax(band, terrain->contours.count == 0), LENGTH(bands) - 1)];
    }
}

void plane_draw_terraces(const Panel *panel, const Projection *projection, const Terrain *terrain)
{
    canvas_shade(panel->canvas, projection->box, shade_terraces,
                 &(Terraces){projection, terrain, panel->canvas->is.dot});
}

static Spot spot_of(const Panel *panel, const Projection *projection, const State *state)
{
    return projection_spot(projection, chart_place(projection->chart, panel->model, state));
}

/* Each name stands above or below its well, clear of the floors of all and of the other names. */
void plane_name_wells(const Panel *panel, const Projection *projection)
{
    const Model *model = panel->model;
    const Box area = projection->box;
    const int most = (int)(area.width * area.height / CELLS_TO_A_NAME), wells = model->well_count;
    if (wells < 2 || wells > most)
        return;
    Box taken[2 * MAX_WELLS];
    int count = 0;
    for (; count < wells; count++) {
        const Spot peak = spot_of(panel, projection, &model->wells[count].peak);
        taken[count] = (Box){peak.x - 1, peak.y - 0.4, 2, 0.8};
    }
    const double lift = 1 + floor(area.height / (wells > 2 ? 14 : 7));
    const Spot offsets[] = {{0, -lift}, {0, lift}, {-3 * lift, 0}, {3 * lift, 0}};
    for (int well = 0; well < wells; well++) {
        const Label name = well_name(model, well, area.width >= 24 ? 5 : 3);
        const double width = text_columns(name.text);
        for (int i = 0; i < LENGTH(offsets) && !well_is_secret(panel, well); i++) {
            const Box box = {round(fmin(fmax(taken[well].x + 1 + offsets[i].x - width / 2, area.x),
                                        box_right(area) - width)),
                             floor(taken[well].y + 0.4 + offsets[i].y), width, 1};
            bool clear = box.y >= area.y && box_bottom(box) <= box_bottom(area);
            for (int k = 0; k < count; k++) {
                const Box both = box_overlap(box, taken[k]);
                clear &= both.width <= 0 || both.height <= 0;
            }
            if (!clear)
                continue;
            canvas_text(panel->canvas, box_corner(box), well_ink(model, well),
                        TEXT_BOLD | TEXT_INVERSE, "%s", name.text);
            taken[count++] = box_inset(box, -1, 0);
            break;
        }
    }
}

/* Two deviations round the mean hold 86% of the proposals. Those of a radius are not round. */
static void draw_reach(const Panel *panel, const Projection *projection, const StepRecord *step)
{
    const Chain *chain = &panel->chain->chain;
    if (!panel->canvas->is.smooth || !chain->move->proposal_width || panel->spec->model.folded_axes)
        return;
    const Level level = chain->ladder.level[step->level];
    const double radius = 2 * chain->move->proposal_width(chain, level);
    const State mean = chain->move->proposal_mean
                           ? chain->move->proposal_mean(chain, level, &step->from)
                           : step->from;
    Point circle[CIRCLE_POINTS + 1];
    for (int i = 0; i <= CIRCLE_POINTS; i++) {
        const double angle = 2 * M_PI * i / CIRCLE_POINTS;
        circle[i] = (Point){mean.real[0] + radius * cos(angle), mean.real[1] + radius * sin(angle)};
    }
    plane_draw_lines(panel, projection, &(Contours){LENGTH(circle), circle}, INK_TEXT, STROKE_THIN);
}

bool plane_draw_proposal(const Panel *panel, const Projection *projection)
{
    const StepRecord *step = &panel->chain->last_step;
    if (step->kind != STEP_PROPOSAL || panel->chain->crossing.count)
        return false;
    const Spot from = spot_of(panel, projection, &step->from),
               to = spot_of(panel, projection, &step->to);
    const Ink ink = step->accepted ? INK_GOOD : INK_BAD;
    draw_reach(panel, projection, step);
    canvas_segment(panel->canvas, from, to, ink, STROKE_SOLID);
    canvas_marker(panel->canvas, step->accepted ? from : to,
                  step->accepted ? MARKER_RING : MARKER_CROSS, ink);
    return true;
}
