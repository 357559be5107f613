/* The simplex: the map of a law, and all that is drawn around it. */
#include "simplex.h"

#include <string.h>

enum {
    SHARES_WIDTH = 22,
    BRIEF_SHARES_WIDTH = 15,
    BAR_WIDTH = 7,
    FULL_BAR_WIDTH = 14,
    FIGURED_BAR_ROWS = 5
};

/* S is a term that the screen must have a use for. */
static bool speaks_of_home(const Panel *panel)
{
    const Screen *screen = panel->screen;
    bool speaks = panel->view == LAW_TRACE || panel->chain->crossing.count;
    for (const Slot *slot = screen->slot; slot < screen->slot + screen->slot_count; slot++)
        speaks |=
            slot->panel == &survival_panel || slot->panel == &theory_panel ||
            slot->panel == &conditions_panel ||
            (slot->panel == &order_panel && strcmp(order_panel.views[slot->view], "ensemble") == 0);
    return speaks;
}

/* Returns whether there is one. With more colours, states in and out of S share their places. */
static bool draw_rim(const Panel *panel, const Projection *projection)
{
    const Chart *chart = panel->chart;
    if (!speaks_of_home(panel) || !panel->model->starts_home || chart->corners > 4 ||
        projection->box.height < (panel->canvas->is.textured ? 16 : 5))
        return false;
    const Box clip = canvas_clip(panel->canvas, projection->box);
    bool drawn = false;
    for (int colour = 0; colour < chart->corners; colour++) {
        Point rim[RIM_POINTS];
        Spot spots[RIM_POINTS] = {0};
        const int count = chart->type->rim(chart, panel->model, colour, rim);
        for (int i = 0; i < count; i++)
            spots[i] = projection_spot(projection, rim[i]);
        canvas_line(panel->canvas, spots, count, INK_MUTED, STROKE_DASHED);
        drawn |= count > 0;
    }
    panel->canvas->clip = clip;
    return drawn;
}

/* Beside the outline, on the side of a point and in the nearest row that has room. */
static void label_beside(const Panel *panel, const Projection *projection, Point point, Span label)
{
    const Box box = panel->box, map = projection->box;
    const Spot spot = projection_spot(projection, point);
    const double middle = map.x + map.width / 2, width = text_columns(label.text);
    const bool left = spot.x < middle - 1e-6;
    const bool lower = spot.y > map.y + map.height / 2;
    double row = floor(fmin(fmax(spot.y, map.y + 0.3), box_bottom(map) - 0.3));
    for (int tries = 0; tries < 4; tries++) {
        const Interval span = projection_span(projection, row + 0.3, row + 0.7);
        const bool mid_edge = fabs(spot.x - middle) < 1e-6 && span.high - span.low > map.width / 2;
        const double edge = span.low > span.high || mid_edge ? spot.x : left ? span.low : span.high;
        const double x = left ? floor(edge - 0.2) - width : ceil(edge + 0.2);
        if (x >= box.x && x + width <= box_right(box)) {
            canvas_text(panel->canvas, (Spot){x, row}, label.ink, label.style, "%s", label.text);
            return;
        }
        row += lower ? -1 : 1;
    }
}

/* Each colour is named where the view comes nearest to its corner. */
static void label_corners(const Panel *panel, const Projection *projection)
{
    const Chart *chart = panel->chart;
    const Model *model = panel->model;
    const Polygon *outline = &projection->outline;
    const bool one_leads = model->spec.restriction != RESTRICT_NONE && outline->vertex[0].y == 1;
    for (int k = 0; k < (one_leads ? 1 : chart->corners); k++) {
        const Point corner = chart->corner[k];
        double reach = 0;
        for (const Point *at = outline->vertex; at < outline->vertex + outline->count; at++)
            reach = fmax(reach, at->x * corner.x + at->y * corner.y);
        label_beside(panel, projection, (Point){reach * corner.x, reach * corner.y},
                     (Span){model->type->colour_names[k], ink_well(spin_colour(k)), TEXT_BOLD});
    }
    if (projection->sideways)
        label_beside(panel, projection, (Point){0, 0}, (Span){"mix", ink_well(0), TEXT_BOLD});
}

typedef struct {
    Box box;
    BinKind kind;
} ColourBar;

static void bar_shade(const void *context, Spot spot, double pitch, int count, uint8_t *inks)
{
    (void)pitch;
    const ColourBar *bar = context;
    const double share = (box_bottom(bar->box) - spot.y) / bar->box.height;
    memset(inks, bar->kind == BINS_MASS ? ink_density(share) : ink_signed(2 * share - 1),
           (size_t)count);
}

static void draw_colour_bar(const Panel *panel, Box box, BinKind kind, const ColourScale *scale)
{
    static const char *const ends[][2] = {
        [BINS_MASS] = {"often", "rare"}, [BINS_SIGNED] = {"+1", "-1"}, [BINS_CHANCE] = {"1", "0"}};
    Canvas *canvas = panel->canvas;
    const bool wide = box.width >= FULL_BAR_WIDTH;
    const bool figured = kind == BINS_MASS && !panel->screen->story;
    const ColourBar bar = {box_cut_right(&box, 1 + (box.height > 6)), kind};
    canvas_shade(canvas, bar.box, bar_shade, &bar);
    const int rows = (int)box.height;
    const double x = bar.box.x - 1;
    canvas_text(canvas, (Spot){x, box.y}, INK_MUTED, TEXT_RIGHT, "%s%s", ends[kind][0],
                wide && figured ? " 100%" : "");
    canvas_text(canvas, (Spot){x, box.y + rows - 1}, INK_MUTED, TEXT_RIGHT, "%s", ends[kind][1]);
    /* The scale is uneven, so every other row gives its own density, as a share of the peak. */
    for (int row = 2; figured && row < rows - 2; row += 2) {
        const double density = colour_scale_density(scale, 1 - (row + 0.5) / rows);
        canvas_text(canvas, (Spot){x, box.y + row}, INK_MUTED, TEXT_RIGHT,
                    density >= 0.01 ? "%.0f%%" : "%.1g%%", 100 * density);
    }
}

static void draw_shares(const Panel *panel, const Law *law, Box box)
{
    Canvas *canvas = panel->canvas;
    const Model *model = panel->model;
    const bool exact = !panel->screen->exact_hidden, wide = box.width >= SHARES_WIDTH;
    const double second = box.x + (wide ? SHARES_WIDTH : BRIEF_SHARES_WIDTH), first = second - 6;
    const char *source = law->warped ? "then" : wide ? "simulated" : "sim";
    canvas_text(canvas, (Spot){first, box.y}, INK_MUTED, TEXT_RIGHT, "%s", source);
    if (exact)
        canvas_text(canvas, (Spot){second, box.y}, INK_EXACT, TEXT_RIGHT,
                    law->warped ? "limit" : "exact");
    double y = box.y;
    for (int well = 0; well < model->well_count; well++) {
        if (well_is_secret(panel, well))
            continue;
        y++;
        const Label name = well_name(model, well, wide ? 10 : 3);
        const bool mix = model->spec.q && model->wells[well].colour == NO_COLOUR;
        canvas_text(canvas, (Spot){box.x, y}, well_ink(model, well), TEXT_PLAIN, "%s",
                    mix && !wide ? "mix" : name.text);
        canvas_text(canvas, (Spot){first, y}, INK_SIMULATED, TEXT_BOLD | TEXT_RIGHT, "%s",
                    format_percent(law->share[well]).text);
        if (exact)
            canvas_text(canvas, (Spot){second, y}, INK_EXACT, TEXT_RIGHT, "%s",
                        format_percent(panel->chain->target.well_mass[well]).text);
    }
}

/* The room in an upper corner of the panel, so many rows deep, clear of the map and its labels. */
static Box free_corner(const Panel *panel, const Projection *projection, double rows, bool left)
{
    Box box = box_inset(panel->box, 1, 0);
    const Interval span = projection_span(projection, box.y, box.y + rows - 0.5);
    const double labels = panel->chart->corners == 3 && rows > 3 ? 0 : 2.5;
    const double room = (left ? span.low - box.x : box_right(box) - span.high) - labels;
    box.height = rows;
    return (left ? box_cut_left : box_cut_right)(&box, floor(fmin(room, box.width / 2)));
}

static void draw_levels(const Panel *panel, const Law *target)
{
    const ChainSnapshot *chain = panel->chain;
    const int count = chain->target.hot_count + 1;
    const int across =
        panel->box.width > 2.3 * panel->canvas->is.aspect * panel->box.height ? count : 2;
    const double width = floor(panel->box.width / across);
    const double height = floor(panel->box.height / ceil((double)count / across));
    for (int i = 0; i < count; i++) {
        const int row = i / across,
                  level = i + 1 < count ? chain->target.hot_level[i] : panel->ladder->count - 1;
        const Box box = {panel->box.x + i % across * width, panel->box.y + row * height, width,
                         height};
        const Label name = level_name(panel->ladder, level);
        const Law law =
            exact_law(chain, i + 1 < count ? chain->target.hot_law[i] : target->bins, name.text);
        const Projection projection = projection_fit(panel, box_inset(box, 1, 0));
        simplex_shade(panel, &projection, &law);
        canvas_text(panel->canvas, (Spot){box.x, projection.box.y}, INK_TEXT, TEXT_BOLD, "%s",
                    name.text);
    }
    const Provenance provenance = target->series.provenance;
    panel_legend(panel, provenance_name(provenance), ink_provenance(provenance), TEXT_PLAIN);
}

static void draw_legend(const Panel *panel, const Projection *projection, const Law *law,
                        bool rimmed)
{
    const Provenance provenance = law->series.provenance;
    const bool live = provenance == SIMULATED;
    panel_legend(panel, provenance_name(provenance), live ? INK_MUTED : ink_provenance(provenance),
                 TEXT_PLAIN);
    panel_legend(panel, projection->zoom > 1 ? PHRASE("zoom ×%g", projection->zoom) : NULL,
                 INK_MUTED, TEXT_PLAIN);
    panel_legend(panel, live && panel->chain->crossing.count ? "━ crossing" : NULL, INK_GOOD,
                 TEXT_PLAIN);
    panel_legend(panel, rimmed ? "-- rim of S" : NULL, INK_MUTED, TEXT_PLAIN);
    panel_legend(panel, live ? "● walker" : NULL, INK_ACCENT, TEXT_PLAIN);
    panel_legend(panel, live && panel->ladder->count > 1 ? "○ heated" : NULL, INK_ACCENT,
                 TEXT_PLAIN);
}

void simplex_draw(const Panel *panel, const Law *law)
{
    const ChainSnapshot *chain = panel->chain;
    const Model *model = panel->model;
    const Box box = panel->box;
    if (panel->view == LAW_LEVELS) {
        draw_levels(panel, law);
        return;
    }
    /* A triangle's labels fit above its lower corners. */
    const double label_room = chain->chart.corners > 3 ? 3 : box.width > 40 ? 2 : 0;
    /* The wells of a restricted chain lie on its edges, where a walker must not be cut in half. */
    const bool on_edges = panel->canvas->is.smooth && model->spec.restriction != RESTRICT_NONE;
    const Projection projection = projection_fit(
        panel, box_inset(box, label_room + on_edges, box.height > 24 ? 1 : 0.3 * on_edges));
    const ColourScale scale = simplex_shade(panel, &projection, law);
    const bool rimmed = draw_rim(panel, &projection);
    if (model->type->colour_names)
        label_corners(panel, &projection);
    if (law->series.provenance == SIMULATED)
        simplex_draw_walkers(panel, &projection);

    const double bar_rows = fmin(fmax(floor(box.height * 0.45), 3), 11);
    const Box bar = free_corner(panel, &projection, bar_rows, false);
    /* A bar too short for figures says the same of every rival. */
    const bool repeats = bar_rows < FIGURED_BAR_ROWS && panel->rival[0] != chain;
    if (bar.width >= BAR_WIDTH && !scale.blank && !repeats)
        draw_colour_bar(panel, bar, law->kind, &scale);
    const Box shares = free_corner(panel, &projection, model->well_count + 1, true);
    if (law->has_shares && shares.height <= box.height && shares.width > BRIEF_SHARES_WIDTH &&
        !scale.blank)
        draw_shares(panel, law, shares);
    draw_legend(panel, &projection, law, rimmed);

    Hit *hit = panel->hit;
    if (!hit)
        return;
    const Interval span = projection_span(&projection, hit->spot.y, hit->spot.y);
    if (hit->spot.x >= span.low && hit->spot.x <= span.high &&
        chart_state_at(&chain->chart, model, projection_point(&projection, hit->spot), &hit->state))
        hit->kind = HIT_STATE;
}
