/* The simplex: the map of a law, and all that is drawn on and around it. */
#include "law.h"

#include <stdio.h>
#include <string.h>

enum {
    RIM_POINTS = 181,
    RIM_HALVINGS = 11,
    SHARES_WIDTH = 22,
    BRIEF_SHARES_WIDTH = 15,
    BAR_WIDTH = 7,
    TRAIL_SHOWN = 32
};

static Spot spot_of(const Panel *panel, const Projection *projection, const State *state)
{
    const ChainSnapshot *chain = panel->chain;
    const Spot spot =
        projection_spot(projection, chart_place(&chain->chart, &chain->chain.model, state));
    return (Spot){spot.x,
                  fmin(fmax(spot.y, projection->box.y), box_bottom(projection->box) - 0.01)};
}

/* Where a ray from the start leaves S; NAN if it leaves the polygon first. */
static Point rim_point(const ChainSnapshot *chain, Point from, double angle)
{
    const Model *model = &chain->chain.model;
    const Point heading = {cos(angle), sin(angle)};
    Point rim = {NAN, NAN};
    double inside = 0, outside = 2;
    for (int i = 0; i < RIM_HALVINGS; i++) {
        const double reach = (inside + outside) / 2;
        const Point point = {from.x + reach * heading.x, from.y + reach * heading.y};
        State state;
        const bool on_chart = chart_state_at(&chain->chart, model, point, &state);
        if (on_chart && model->type->is_home(model, &state)) {
            inside = reach;
        } else {
            outside = reach;
            rim = on_chart ? point : (Point){NAN, NAN};
        }
    }
    return rim;
}

static void draw_rim(const Panel *panel, const Projection *projection)
{
    const ChainSnapshot *chain = panel->chain;
    const Model *model = &chain->chain.model;
    const Point start = chart_place(&chain->chart, model, &model->start);
    const int count = panel->canvas->is.smooth ? RIM_POINTS : RIM_POINTS / 3 + 1;
    Spot spots[RIM_POINTS];
    for (int i = 0; i < count; i++) {
        const Point rim =
            rim_point(chain, (Point){0.8 * start.x, 0.8 * start.y}, 2 * M_PI * i / (count - 1));
        spots[i] = projection_spot(projection, rim);
    }
    const Box clip = canvas_clip(panel->canvas, projection->box);
    canvas_line(panel->canvas, spots, count, INK_WALKER, STROKE_DASHED);
    panel->canvas->clip = clip;
}

static void label_corners(const Panel *panel, const Projection *projection)
{
    const Chart *chart = &panel->chain->chart;
    for (int k = 0; k < chart->corners; k++) {
        const Point corner = chart->corner[k];
        const Spot spot = projection_spot(projection, corner);
        const bool central = fabs(corner.x) < 1e-6, left = corner.x < 0 && !central;
        const double gap = chart->corners == 3 || fabs(corner.y) < 0.6 ? 0.6 + central : 0;
        /* Where a triangle takes the whole width, its lower labels sit above their corners. */
        const bool squeezed =
            chart->corners == 3 && !central && projection->box.x - panel->box.x < 1.2;
        const double lift = squeezed ? -1 : gap ? 0 : corner.y > 0 ? -0.9 : 0.9;
        const double row =
            fmin(fmax(floor(spot.y + lift + (corner.y > 0 ? 0.01 : -0.01)), panel->box.y),
                 box_bottom(panel->box) - 1);
        const int width = k < 9 ? 1 : 2;
        const double x = fmax(left ? spot.x - gap - width : spot.x + gap, panel->box.x);
        canvas_text(panel->canvas, (Spot){fmin(x, box_right(panel->box) - width), row},
                    ink_well(spin_colour(k)), TEXT_BOLD, "%d", k + 1);
    }
}

static void draw_path(const Panel *panel, const Projection *projection, const Sighting *path,
                      int count, Ink ink, Stroke stroke)
{
    Spot spots[CROSSING_POINTS];
    /* Every wiggle, in thick blocks, would be a blot. */
    const int shown =
        int_min(count, panel->canvas->is.smooth ? count : 4 + (int)projection->box.height / 3);
    for (int i = 0; i < shown; i++)
        spots[i] = spot_of(panel, projection, &path[i * (count - 1) / int_max(shown - 1, 1)].state);
    canvas_line(panel->canvas, spots, shown, ink, stroke);
}

/* It is shorter on a small map, which it would hide. */
static void draw_trail(const Panel *panel, const Projection *projection, const Sighting *trail,
                       int count)
{
    const int shown = int_min(
        count,
        panel->canvas->is.textured ? 1 : int_min(TRAIL_SHOWN, (int)projection->box.height * 2 / 3));
    for (int i = count - shown; i < count - 1; i++) {
        const Ink ink = ink_well_tone(0, 0.2 + 0.9 * (i + shown - count) / shown);
        draw_path(panel, projection, trail + i, 2, ink, STROKE_SOLID);
    }
    if (count) {
        const bool cold = trail[count - 1].level == panel->chain->chain.ladder.count - 1;
        law_draw_lead(panel, spot_of(panel, projection, &trail[count - 1].state), cold);
    }
}

static void draw_walkers(const Panel *panel, const Projection *projection)
{
    const ChainSnapshot *chain = panel->chain;
    int room =
        (int)(projection->box.width * projection->box.height / (chain->loop.active ? 3 : 30));
    for (int i = 1; i < chain->walker_count && room > 0; i++)
        if (law_shows_walker(panel, &chain->walker[i])) {
            canvas_marker(panel->canvas, spot_of(panel, projection, &chain->walker[i].state),
                          MARKER_DOT, INK_WALKER);
            room--;
        }
    if (chain->crossing.count) {
        const Crossing *crossing = &chain->crossing;
        draw_path(panel, projection, crossing->point, crossing->count, INK_GOOD, STROKE_SOLID);
        canvas_marker(panel->canvas, spot_of(panel, projection, &crossing->point[0].state),
                      MARKER_RING, INK_WALKER);
        draw_trail(panel, projection, &crossing->point[crossing->count - 1], 1);
    } else if (panel->view == LAW_TRACE) {
        draw_trail(panel, projection, chain->home_trail, chain->home_trail_count);
    } else if (chain->trail_count) {
        draw_trail(panel, projection, chain->trail, chain->trail_count);
    } else {
        draw_trail(panel, projection, chain->walker, 1);
    }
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

static void draw_colour_bar(const Panel *panel, Box box, BinKind kind)
{
    char faintest[16];
    snprintf(faintest, sizeof faintest, "1e-%d", simplex_decades(&panel->chain->chain.model));
    const char *const ends[][2] = {
        [BINS_MASS] = {"peak", faintest}, [BINS_SIGNED] = {"+1", "-1"}, [BINS_CHANCE] = {"1", "0"}};
    const ColourBar bar = {box_cut_right(&box, 1 + (box.height > 6)), kind};
    canvas_shade(panel->canvas, bar.box, bar_shade, &bar);
    for (int end = 0; end < 2; end++)
        canvas_text(panel->canvas, (Spot){bar.box.x - 1, end ? box_bottom(box) - 1 : box.y},
                    INK_MUTED, TEXT_RIGHT, "%s", ends[kind][end]);
}

static void draw_shares(const Panel *panel, const Law *law, Box box)
{
    Canvas *canvas = panel->canvas;
    const Model *model = &panel->chain->chain.model;
    const bool exact = !panel->screen->exact_hidden, wide = box.width >= SHARES_WIDTH;
    const double second = box.x + (wide ? SHARES_WIDTH : BRIEF_SHARES_WIDTH), first = second - 6;
    const bool warped = law->warped;
    canvas_text(canvas, (Spot){first, box.y}, INK_MUTED, TEXT_RIGHT,
                warped ? "then"
                : wide ? "simulated"
                       : "sim");
    if (exact)
        canvas_text(canvas, (Spot){second, box.y}, INK_EXACT, TEXT_RIGHT,
                    warped ? "limit" : "exact");
    for (int well = 0; well < model->well_count; well++) {
        const double y = box.y + 1 + well;
        canvas_text(canvas, (Spot){box.x, y}, well_ink(model, well), TEXT_PLAIN, "%s",
                    well_name(model, well, wide ? 10 : 3).text);
        canvas_text(canvas, (Spot){first, y}, INK_SIMULATED, TEXT_BOLD | TEXT_RIGHT, "%s",
                    format_percent(law->share[well]).text);
        if (exact)
            canvas_text(canvas, (Spot){second, y}, INK_EXACT, TEXT_RIGHT, "%s",
                        format_percent(panel->chain->target.well_mass[well]).text);
    }
}

/* The columns left free at each side of the polygon, down to so many rows of the panel. */
static double free_beside(const Panel *panel, const Projection *projection, double rows)
{
    const Box box = projection->box;
    const double depth = fmax(panel->box.y + rows - box.y, 0) / box.height;
    const double width =
        panel->chain->chart.corners == 3 ? fmin(depth, 1) * box.width : box.width + 4;
    return (panel->box.width - (depth > 0 ? fmax(width, 6) : 0)) / 2;
}

static void draw_levels(const Panel *panel, const Law *target)
{
    const ChainSnapshot *chain = panel->chain;
    const Ladder *ladder = &chain->chain.ladder;
    const int count = chain->target.hot_count + 1;
    const int across = panel->box.width > 2.3 * CELL_ASPECT * panel->box.height ? count : 2;
    const double width = floor(panel->box.width / across);
    const double height = floor(panel->box.height / ceil((double)count / across));
    for (int i = 0; i < count; i++) {
        const int row = i / across,
                  level = i + 1 < count ? chain->target.hot_level[i] : ladder->count - 1;
        const Box box = {panel->box.x + i % across * width, panel->box.y + row * height, width,
                         height};
        char name[64];
        snprintf(name, sizeof name, "t=%.8s", level_label(ladder, level).text);
        const Law law = {.bins = i + 1 < count ? chain->target.hot_law[i] : target->bins,
                         .series = {name, target->series.provenance}};
        const Projection projection = projection_fit(&chain->chart, box_inset(box, 1, 0));
        simplex_shade(panel, &projection, &law);
        canvas_text(panel->canvas, (Spot){box.x, projection.box.y}, INK_TEXT, TEXT_BOLD, "%s",
                    name);
    }
    panel_legend(panel,
                 &(Span){provenance_name(target->series.provenance),
                         ink_provenance(target->series.provenance), TEXT_PLAIN},
                 1);
}

void simplex_draw(const Panel *panel, const Law *law)
{
    const ChainSnapshot *chain = panel->chain;
    const Model *model = &chain->chain.model;
    const Box box = panel->box;
    if (panel->view == LAW_LEVELS) {
        draw_levels(panel, law);
        return;
    }
    const bool triangle = chain->chart.corners == 3;
    const Projection projection =
        projection_fit(&chain->chart, box_inset(box,
                                                !triangle        ? 3
                                                : box.width > 40 ? 2
                                                                 : 0,
                                                box.height > 24 || (!triangle && box.height > 8)));
    simplex_shade(panel, &projection, law);
    const bool live = law->series.provenance == SIMULATED;
    /* With more colours, states inside and outside S share their places. */
    const bool rimmed = projection.box.height >= (panel->canvas->is.textured ? 16 : 7) &&
                        model->starts_home && chain->chart.corners <= 4;
    if (rimmed)
        draw_rim(panel, &projection);
    if (live)
        draw_walkers(panel, &projection);
    label_corners(panel, &projection);

    const double bar_rows = fmin(fmax(floor(box.height * 0.4), 3), 12);
    if (free_beside(panel, &projection, bar_rows) >= BAR_WIDTH)
        draw_colour_bar(panel, (Box){box.x, box.y, box.width - 1, bar_rows}, law->kind);
    const Box corner = {box.x + 1, box.y,
                        free_beside(panel, &projection, model->well_count + 1) - 2, box.height};
    if (law->has_shares && model->well_count < box.height && corner.width >= BRIEF_SHARES_WIDTH)
        draw_shares(panel, law, corner);
    const Provenance provenance = law->series.provenance;
    const Span legend[] = {
        {provenance_name(provenance), live ? INK_MUTED : ink_provenance(provenance), TEXT_PLAIN},
        {live && chain->crossing.count ? "━ crossing" : NULL, INK_GOOD, TEXT_PLAIN},
        {rimmed ? "·· rim of S" : NULL, INK_MUTED, TEXT_PLAIN},
        {live ? "● cold" : NULL, INK_ACCENT, TEXT_PLAIN},
        {live && chain->chain.ladder.count > 1 ? "○ hotter" : NULL, INK_ACCENT, TEXT_PLAIN},
    };
    panel_legend(panel, legend, LENGTH(legend));

    Hit *hit = panel->hit;
    if (hit &&
        chart_state_at(&chain->chart, model, projection_point(&projection, hit->spot), &hit->state))
        hit->kind = HIT_STATE;
}
