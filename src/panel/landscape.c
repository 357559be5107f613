/* The free energy -ln ρ along the order parameter, for each level, all on one scale. */
#include "free_energy.h"
#include "panels.h"

#include <stdio.h>

enum { VIEW_STACKED, VIEW_OVERLAID };
static const char *const views[] = {[VIEW_STACKED] = "stacked", [VIEW_OVERLAID] = "overlaid"};

enum { MOST_OVERLAID = 6 };

typedef struct {
    int count;
    Spot point[PLOT_MOST_BARS];
} Profile;

static void sample(Profile *profile, const Panel *panel, const Plot *plot, Level level)
{
    const Model *model = &panel->chain->chain.model;
    profile->count = plot_bar_count(panel->canvas, plot->area.width);
    const double width = (plot->x.high - plot->x.low) / profile->count;
    for (int i = 0; i < profile->count; i++) {
        const double x = plot->x.low + (i + 0.5) * width;
        profile->point[i] = (Spot){x, free_energy(model, level, x)};
    }
    /* A well narrower than a column still reaches its floor. */
    for (int well = 0; well < model->well_count; well++) {
        const double x = model->type->order(model, &model->wells[well].peak);
        Spot *point =
            &profile->point[int_clamp((int)((x - plot->x.low) / width), 0, profile->count - 1)];
        point->y = fmin(point->y, free_energy(model, level, x));
    }
    Nats lowest = INFINITY;
    for (int i = 0; i < profile->count; i++)
        lowest = fmin(lowest, profile->point[i].y);
    for (int i = 0; i < profile->count; i++)
        profile->point[i].y -= lowest;
}

/* The hottest and the cold level are always among those shown. */
static int shown_level(const Ladder *ladder, int index, int count)
{
    return count > 1 ? (int)lround((ladder->count - 1.0) * index / (count - 1)) : ladder->count - 1;
}

static void draw_walkers(const Panel *panel, const Plot *lane, const Profile *profile, int level)
{
    const ChainSnapshot *chain = panel->chain;
    const Model *model = &chain->chain.model;
    for (int i = int_min(chain->walker_count, 24); i-- > 0;) {
        const double x = model->type->order(model, &chain->walker[i].state);
        const int nearest =
            (int)((x - lane->x.low) / (lane->x.high - lane->x.low) * profile->count);
        const double lift =
            (panel->canvas->is.smooth ? 0.3 : 0.9) * lane->y.high / lane->area.height;
        const double y = profile->point[int_clamp(nearest, 0, profile->count - 1)].y + lift;
        if (chain->walker[i].level == level)
            plot_markers(lane, (Series){0}, &(Spot){x, fmin(y, lane->y.high)}, 1, INK_WALKER,
                         i ? MARKER_DOT : MARKER_DISC);
    }
}

static void draw_lane(const Panel *panel, const Plot *lane, int level, double ceiling)
{
    const Ladder *ladder = &panel->chain->chain.ladder;
    char name[32];
    snprintf(name, sizeof name, "t=%.4g", ladder->level[level].t);
    Profile profile = {0};
    sample(&profile, panel, lane, ladder->level[level]);
    const double half = (lane->x.high - lane->x.low) / profile.count / 2;
    for (const Spot *point = profile.point; point < profile.point + profile.count; point++) {
        plot_bar(lane, (Series){0}, point->x - half, point->x + half, fmin(point->y, ceiling),
                 point->y > ceiling ? INK_FAINT : level_ink(ladder, level));
        canvas_record(panel->canvas, (Series){name, EXACT}, point->x, point->y, NAN);
    }
    draw_walkers(panel, lane, &profile, level);
}

/* The levels that are drawn, hottest first. On their common scale a flat one needs fewer rows. */
typedef struct {
    int count, rows[MAX_LEVELS];
    Nats per_row;
} Lanes;

#define GROUND_ROWS 0.125
#define AIR_ROWS 0.5

static Lanes plan_lanes(const Panel *panel, const Plot *plot, Nats ceiling)
{
    const Ladder *ladder = &panel->chain->chain.ladder;
    const int height = (int)plot->area.height;
    Lanes lanes = {0};
    lanes.count =
        int_clamp(height / (height >= 12 && height < 2 * ladder->count ? 3 : 2), 1, ladder->count);
    int rivals[MAX_CHAINS];
    const bool racing = panel_rivals(panel, rivals) > 1; /* then all must keep to one scale */
    Nats highest[MAX_LEVELS] = {0};
    for (int i = 0; i < lanes.count; i++) {
        Profile profile = {0};
        sample(&profile, panel, plot, ladder->level[shown_level(ladder, i, lanes.count)]);
        highest[i] = racing ? ceiling : 0;
        for (int k = 0; k < profile.count; k++)
            highest[i] = fmax(highest[i], fmin(profile.point[k].y, ceiling));
    }
    int used = height + 1;
    for (int tallest = height; tallest >= 1 && used > height; tallest--) {
        lanes.per_row = ceiling / (tallest - GROUND_ROWS - AIR_ROWS);
        used = 0;
        for (int i = 0; i < lanes.count; i++) {
            lanes.rows[i] = (int)ceil(highest[i] / lanes.per_row + GROUND_ROWS + AIR_ROWS - 1e-9);
            used += lanes.rows[i];
        }
    }
    for (int i = 1; used < height && lanes.count > 1; i = i % (lanes.count - 1) + 1, used++)
        lanes.rows[i]++;
    return lanes;
}

static void draw_stacked(const Panel *panel, Axis x, Nats ceiling)
{
    Canvas *canvas = panel->canvas;
    const Model *model = &panel->chain->chain.model;
    const Ladder *ladder = &panel->chain->chain.ladder;
    Box box = panel->box;
    const bool two_wells = wells_span(model).high > wells_span(model).low;
    const Box names = box_cut_left(&box, box.width >= 24 ? 5 : 0);
    const Box barriers = box_cut_right(&box, two_wells && box.width >= 30 ? 8 : 0);
    const Box heading = box_cut_top(&box, box.height >= 12);
    const Plot plot = plot_open(canvas, box, x, (Axis){0, 1, SCALE_BARE, NULL});
    const Lanes lanes = plan_lanes(panel, &plot, ceiling);
    Box room = plot.area;
    if (heading.height > 0 && names.width > 0)
        canvas_text(canvas, (Spot){box_right(names) - 1, heading.y}, INK_MUTED, TEXT_RIGHT, "t");
    if (heading.height > 0 && barriers.width > 0)
        canvas_text(canvas, (Spot){box_right(barriers), heading.y}, INK_MUTED, TEXT_RIGHT,
                    "barrier");
    for (int i = 0; i < lanes.count; i++) {
        const int level = shown_level(ladder, i, lanes.count);
        const Axis y = {-GROUND_ROWS * lanes.per_row, (lanes.rows[i] - GROUND_ROWS) * lanes.per_row,
                        SCALE_BARE, NULL};
        const Plot lane = {canvas, box_cut_top(&room, lanes.rows[i]), plot.x, y};
        const double bottom = box_bottom(lane.area);
        draw_lane(panel, &lane, level, ceiling);
        if (names.width > 0)
            canvas_text(canvas, (Spot){box_right(names) - 1, bottom - 1}, level_ink(ladder, level),
                        TEXT_RIGHT | TEXT_BOLD, "%s", level_label(ladder, level).text);
        if (barriers.width > 0)
            canvas_text(canvas, (Spot){box_right(barriers), bottom - 1}, INK_EXACT, TEXT_RIGHT,
                        "%s", format_number(level_barrier(model, ladder->level[level])).text);
    }
    char scale[64];
    snprintf(scale, sizeof scale, "cut at %s nats", format_short(ceiling).text);
    const Span legend[] = {
        {"exact", INK_EXACT, TEXT_PLAIN},
        {scale, INK_MUTED, TEXT_PLAIN},
        {heading.height < 1 && barriers.width > 0 ? "left: t, right: barrier" : NULL, INK_MUTED,
         TEXT_PLAIN}};
    panel_legend(panel, legend, LENGTH(legend));
}

static void draw_alone(const Panel *panel, Axis x, Nats ceiling)
{
    Box box = panel->box;
    box_cut_right(&box, 1);
    const Axis y = {-ceiling / (6 * box.height), ceiling, SCALE_LINEAR, "-ln ρ, in nats"};
    const Plot plot = plot_open(panel->canvas, box, x, y);
    draw_lane(panel, &plot, 0, INFINITY);
    panel_legend(panel, &(Span){"exact", INK_EXACT, TEXT_PLAIN}, 1);
}

static void draw_overlaid(const Panel *panel, Axis x, Nats ceiling)
{
    const Ladder *ladder = &panel->chain->chain.ladder;
    const int count = int_min(ladder->count, panel->box.height >= 16 ? MOST_OVERLAID : 3);
    const Plot plot =
        plot_open(panel->canvas, panel->box, x, (Axis){0, ceiling, SCALE_LINEAR, "-ln ρ, in nats"});
    char names[MOST_OVERLAID][32];
    Span legend[MOST_OVERLAID + 1] = {{"exact", INK_EXACT, TEXT_PLAIN}};
    Profile profile = {0};
    for (int i = 0; i < count; i++) {
        const int level = shown_level(ladder, i, count);
        snprintf(names[i], sizeof names[i], "t=%.8s", level_label(ladder, level).text);
        sample(&profile, panel, &plot, ladder->level[level]);
        plot_curve(&plot, (Series){names[i], EXACT}, profile.point, profile.count,
                   level_ink(ladder, level), STROKE_SOLID);
        legend[i + 1] = (Span){names[i], level_ink(ladder, level), TEXT_BOLD};
    }
    draw_walkers(panel, &plot, &profile, ladder->count - 1);
    panel_legend(panel, legend, ladder->count > 1 ? count + 1 : 1);
}

/* From an outermost well on outwards, until the cold level's ground reaches the ceiling. */
static double edge_beyond(const Model *model, double well, double stride, Nats ceiling)
{
    const Interval range = model->order_range;
    const Nats top = free_energy(model, COLD_LEVEL, well) + ceiling;
    double edge = well + 4 * stride;
    for (int i = 0; i < 60 && edge > range.low && edge < range.high &&
                    free_energy(model, COLD_LEVEL, edge) < top;
         i++)
        edge += stride;
    return fmin(fmax(edge, range.low), range.high);
}

static void draw(const Panel *panel)
{
    const Model *model = &panel->chain->chain.model;
    const Nats depth = wells_depth(model, COLD_LEVEL),
               wanted = depth > 0.01 && isfinite(depth) ? 1.1 * depth + 1 : 10;
    const double unit = round_step(wanted / 20), ceiling = unit * ceil(wanted / unit);
    const Interval wells = wells_span(model);
    const double stride = wells.high > wells.low ? (wells.high - wells.low) / 20 : INFINITY;
    const Axis x = {edge_beyond(model, wells.low, -stride, ceiling),
                    edge_beyond(model, wells.high, stride, ceiling), SCALE_LINEAR,
                    model->type->order_name};
    if (panel->view == VIEW_STACKED && panel->chain->chain.ladder.count == 1)
        draw_alone(panel, x, ceiling);
    else if (panel->view == VIEW_STACKED)
        draw_stacked(panel, x, ceiling);
    else
        draw_overlaid(panel, x, ceiling);
}

static KeyFigure key_figure(const Panel *panel)
{
    return (KeyFigure){format_number(level_barrier(&panel->chain->chain.model, COLD_LEVEL)),
                       "nats of barrier on the cold level", EXACT};
}

const PanelType landscape_panel = {
    .name = "landscape",
    .title = "free energy",
    .help = "the free-energy landscape of each level",
    .views = views,
    .view_count = LENGTH(views),
    .key_figure = key_figure,
    .draw = draw,
};
