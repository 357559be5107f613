/* A law on a plane: the layout, and the order in which its layers are drawn. */
#include "plane.h"

#include <string.h>

#define STEPS_TO_FORGET 10 /* a state within its well, at the least */
#define WIDEST_FEATURE 12  /* bins */
#define MOST_STRETCH 1.6   /* of a unit along x over one along y, where that leaves a fair width */

enum { AXIS_COLUMNS = 6, LEAST_KEYED_MAP = 26, KEY_WIDTH = 17, KEY_GAP = 2, SMALL_MAP_CELLS = 400 };

static bool shows_heat(const Panel *panel)
{
    return panel->spec->model.folded_axes && (panel->view == LAW_HOT || panel->view == LAW_LEVELS);
}

static Projection projection_over(const Chart *chart, Box box)
{
    const Interval x = chart->span, y = chart->rise;
    const Spot scale = {box.width / (x.high - x.low), box.height / (y.high - y.low)};
    return (Projection){
        .chart = chart,
        .outline = {4, {{x.low, y.low}, {x.high, y.low}, {x.high, y.high}, {x.low, y.high}}},
        .cropped = true,
        .origin = {box.x - x.low * scale.x, box.y + y.high * scale.y},
        .scale = scale,
        .box = box};
}

/* A kernel in the plane is best at the features' width times the sample's size^(-1/6). A walker
 * forgets its state in the steps that it takes to diffuse across one. */
static void fit_kernel(Smoothing *smoothing, const Panel *panel, const Law *law,
                       const Terrain *terrain)
{
    const Chain *chain = &panel->chain->chain;
    const Level level =
        chain->ladder
            .level[panel->view == LAW_HOT ? chain->ladder.count / 2 : chain->ladder.count - 1];
    const double heat = 1 / sqrt(level.t);
    const Point width = {
        smoothing->bin.x * fmin(terrain ? heat * terrain->feature.x : INFINITY, WIDEST_FEATURE),
        smoothing->bin.y * fmin(terrain ? heat * terrain->feature.y : INFINITY, WIDEST_FEATURE)};
    const double stride = terrain && chain->move->proposal_width
                              ? chain->move->proposal_width(chain, level)
                              : INFINITY;
    const double steps =
        fmax(STEPS_TO_FORGET * width.x * width.y / (stride * stride), STEPS_TO_FORGET);
    smoothing->samples = 1 + law_visits(panel->chain, law) / steps;
    const double share = fmin(1.5 * pow(smoothing->samples, -1.0 / 6), 0.8);
    smoothing->kernel = (Point){share * width.x, share * width.y};
}

/* The heated chart has no terrain. */
static ColourScale shade(const Panel *panel, const Projection *projection, const Law *law,
                         const Terrain *terrain)
{
    const Chart *chart = projection->chart;
    Smoothing smoothing = {.coverage = !terrain         ? panel->chain->target.coverage
                                       : law->home_only ? terrain->home
                                                        : terrain->open,
                           .bin = {(chart->span.high - chart->span.low) / chart->side,
                                   (chart->rise.high - chart->rise.low) / chart->side},
                           .sheer = !panel->canvas->is.smooth};
    fit_kernel(&smoothing, panel, law, terrain);
    return map_shade(panel, projection, law, &smoothing);
}

/* The law and the ground that it lies on. */
static ColourScale draw_ground(const Panel *panel, const Projection *projection, const Law *law)
{
    const Abilities *is = &panel->canvas->is;
    const Terrain *terrain = terrain_of(panel->chain);
    if (!is->smooth)
        plane_draw_terraces(panel, projection, terrain);
    const ColourScale scale = shade(panel, projection, law, terrain);
    if (is->smooth) {
        plane_draw_lines(panel, projection, &terrain->contours, INK_FAINT, STROKE_THIN);
        plane_draw_lines(panel, projection, &terrain->walls, INK_MUTED, STROKE_SOLID);
    }
    return scale;
}

static double draw_level(const Panel *panel, const Law *law, Box box)
{
    const double top = box_cut_top(&box, 1).y;
    const Projection projection = projection_over(panel->chart, box);
    const Box clip = canvas_clip(panel->canvas, box);
    draw_ground(panel, &projection, law);
    panel->canvas->clip = clip;
    return top;
}

static void draw_rings(const Panel *panel, const Projection *projection)
{
    const Abilities *is = &panel->canvas->is;
    const LevelRings *rings = level_rings_of(panel->chain);
    for (int i = 0; i < rings->count; i++) {
        const Contours *ring = &rings->outline[i];
        const Label name = level_name(panel->ladder, rings->level[i]);
        const Ink ink = level_ink(panel->ladder, rings->level[i]);
        /* In cells, rings that cross are a tangle. */
        if (panel->view == LAW_LEVELS && !is->smooth && !is->colourless && !is->textured &&
            !is->ascii)
            plane_fill_outline(panel, projection, ring, ink);
        else
            plane_draw_lines(panel, projection, ring, ink, STROKE_SOLID);
        for (const Point *at = ring->point; at < ring->point + ring->count; at++)
            canvas_record(panel->canvas, (Series){name.text, EXACT}, at->x, at->y, NAN);
    }
}

/* The levels, hottest on top as on the map, each with its colour. */
static void draw_ring_key(const Panel *panel, Box box)
{
    const LevelRings *rings = level_rings_of(panel->chain);
    const bool boxed = box.width > 0 && box.height > rings->count;
    panel_legend(panel, PHRASE("exact %.0f%%", 100 * RING_MASS), INK_EXACT, TEXT_PLAIN);
    panel_legend(panel, boxed ? NULL : "hot", ink_heat(1), TEXT_BOLD);
    panel_legend(panel, boxed ? NULL : "cold", ink_heat(0), TEXT_BOLD);
    if (boxed)
        canvas_row(panel->canvas, box_cut_top(&box, 1), INK_MUTED, TEXT_PLAIN,
                   PHRASE("%.0f%% of level", 100 * RING_MASS));
    for (int i = 0; i < rings->count && boxed; i++)
        canvas_row(panel->canvas, box_cut_top(&box, 1), level_ink(panel->ladder, rings->level[i]),
                   TEXT_BOLD, PHRASE("━ %s", level_name(panel->ladder, rings->level[i]).text));
}

/* Parts a box between the plot and, where there is room, a key on its right. */
static Box cut_key(const Panel *panel, const Chart *chart, Box *box)
{
    const double tall = (box->height - 2) * panel->canvas->is.aspect;
    const double spare = box->width - AXIS_COLUMNS - fmax(LEAST_KEYED_MAP, 0.8 * tall);
    const double key = spare >= 2 * SHARES_WIDTH && !shows_heat(panel) ? SHARES_WIDTH + KEY_GAP
                       : spare > KEY_WIDTH                             ? KEY_WIDTH + KEY_GAP
                                                                       : 0;
    const double true_width =
        tall * (chart->span.high - chart->span.low) / (chart->rise.high - chart->rise.low);
    const double map = shows_heat(panel)
                           ? INFINITY
                           : fmax(fmax(MOST_STRETCH * true_width, 1.3 * tall), LEAST_KEYED_MAP);
    *box = box_inset(*box, floor(fmax(box->width - AXIS_COLUMNS - map - key - 1, 0) / 2), 0);
    box_cut_right(box, 1);
    Box column = box_cut_right(box, key);
    box_cut_left(&column, KEY_GAP);
    return column;
}

static void draw_key(const Panel *panel, const Law *law, const ColourScale *scale, Box box)
{
    enum { LEAST_BAR_ROWS = 3, MOST_BAR_ROWS = 11 };
    const int wells = panel->model->well_count;
    if (box.width < 1 || scale->blank)
        return;
    if (law->has_shares && wells > 1) {
        const double rows =
            fmin(wells + 1, fmax(box.height - LEAST_BAR_ROWS - 1, fmin(box.height, MOST_BAR_ROWS)));
        map_draw_shares(panel, law, box_cut_top(&box, rows));
        box_cut_top(&box, 1);
    }
    if (box.height >= LEAST_BAR_ROWS)
        map_draw_colour_bar(panel, box_cut_bottom(&box, MOST_BAR_ROWS), law->kind, scale);
}

/* The name of y runs down the margin, since a row above the map would cost more. */
static Plot open_axes(const Panel *panel, const Chart *chart, Box box)
{
    const PlaneAxis *axes = panel->model->plane;
    const double octaves = log2(10);
    const Axis y =
        shows_heat(panel)
            ? (Axis){octaves * chart->rise.low, octaves * chart->rise.high, SCALE_OCTAVES, NULL}
            : (Axis){chart->rise.low, chart->rise.high, SCALE_LINEAR, NULL};
    const Plot plot =
        plot_open(panel->canvas, box,
                  (Axis){chart->span.low, chart->span.high, SCALE_LINEAR, axes[0].name}, y);
    const int letters =
        (int)strlen(axes[1].name) <= plot.area.height ? (int)strlen(axes[1].name) : 1;
    for (int i = 0; i < letters; i++)
        canvas_text(panel->canvas,
                    (Spot){box.x, box.y + floor((plot.area.height - letters) / 2) + i}, INK_MUTED,
                    TEXT_PLAIN, "%c", axes[1].name[i]);
    return plot;
}

void plane_draw(const Panel *panel, const Law *law)
{
    Canvas *canvas = panel->canvas;
    const bool heated = shows_heat(panel), live = law->series.provenance == SIMULATED;
    if (panel->view == LAW_LEVELS && !heated) {
        map_draw_levels(panel, draw_level);
        return;
    }
    const Chart *chart = heated ? &panel->chain->hot_chart : panel->chart;
    Box box = panel->box;
    Box key = cut_key(panel, chart, &box);
    const bool rowed = key.width < 1 && law->has_shares && panel->model->well_count > 1;
    const Box shares = box_cut_top(&box, rowed && box.height >= 7);
    const Box masses = box_cut_top(&box, rowed && box.height >= 10 && !panel->screen->exact_hidden);
    const Plot plot = open_axes(panel, chart, box);
    if (plot.area.width < 1 || plot.area.height < 1)
        return;
    const Projection projection = projection_over(chart, plot.area);
    key.height = box_bottom(plot.area) - key.y;

    const Box clip = canvas_clip(canvas, plot.area);
    const bool ringed = heated && !panel->screen->exact_hidden;
    const ColourScale scale = !heated ? draw_ground(panel, &projection, law)
                              : live  ? shade(panel, &projection, law, NULL)
                                      : (ColourScale){.blank = true};
    if (ringed)
        draw_rings(panel, &projection);
    const Contours *rim = &terrain_of(panel->chain)->rim;
    const bool rimmed =
        !heated && map_speaks_of_home(panel) && rim->count > 0 && panel->model->starts_home;
    if (rimmed)
        plane_draw_lines(panel, &projection, rim, INK_MUTED, STROKE_DASHED);
    const bool named = !rowed || plot.area.width * plot.area.height > SMALL_MAP_CELLS;
    if (!heated && named)
        plane_name_wells(panel, &projection);
    const bool proposed = live && plane_draw_proposal(panel, &projection);
    if (live || heated)
        map_draw_walkers(panel, &projection);
    canvas->clip = clip;

    law_draw_shares(panel, law, &plot, shares, masses);
    if (panel->view != LAW_LEVELS)
        map_draw_legend(panel, law, NULL, rimmed);
    if (proposed)
        panel_legend(panel, panel->chain->last_step.accepted ? "━ accepted" : "× refused",
                     panel->chain->last_step.accepted ? INK_GOOD : INK_BAD, TEXT_BOLD);
    if (ringed)
        draw_ring_key(panel, key);
    else
        draw_key(panel, law, &scale, key);
    map_offer_states(panel, &projection);
}
