/* Lays columns, more closely wherever some part's mass is in doubt. */
#include "plane_panels.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "models/potential/survey/survey.h"

#include <stdlib.h>

enum { MOST_TESTED = 12 }; /* levels, on which the errors are judged */

/* What one part has of one column. */
typedef struct {
    int part;
    LumpRun run;
    Nats log_mass[MOST_TESTED];
} ColumnShare;

typedef struct {
    PlaneMass *mass;
    ColumnRule rule;
    int levels;
    double coldness[MOST_TESTED];
    ColumnShare *share;
    Lumps shared; /* the shares' */
    int shares, share_room, column_room, panel_room;
} MassBuilder;

static void add_run(Lumps *to, const Lumps *from, LumpRun run, double weight)
{
    for (int i = run.first; i < run.first + run.count; i++)
        lumps_add(to, from->lump[i].height, weight * from->lump[i].weight);
}

static int add_column(MassBuilder *builder, double order)
{
    PlaneMass *mass = builder->mass;
    const double beta = builder->rule.ground->beta;
    column_integrate(&builder->rule, order);
    MassColumn column = {order, builder->shares, .log_doubt = builder->rule.log_doubt,
                         builder->rule.doubtful, builder->rule.is_pole};
    Lumps all = {0};
    for (int part = 0; part < PLANE_PARTS; part++) {
        if (builder->rule.lumps[part].count == 0)
            continue;
        ColumnShare share = {
            part, .run = lumps_condense(&builder->shared, &builder->rule.lumps[part], beta)};
        for (int level = 0; level < builder->levels; level++)
            share.log_mass[level] =
                lumps_log_mass(&builder->shared, share.run, builder->coldness[level]);
        add_run(&all, &builder->shared, share.run, 1);
        builder->share =
            with_room(builder->share, builder->shares, &builder->share_room, sizeof share);
        builder->share[builder->shares++] = share;
    }
    column.end_share = builder->shares;
    column.run = lumps_condense(&mass->lumps, &all, beta);
    free(all.lump);
    mass->column = with_room(mass->column, mass->columns, &builder->column_room, sizeof column);
    mass->column[mass->columns] = column;
    return mass->columns++;
}

static ColumnPanel panel_on(MassBuilder *builder, int first, int middle, int last)
{
    const double low = builder->mass->column[first].order, high = builder->mass->column[last].order;
    const int second = add_column(builder, low + (high - low) / 4);
    return (ColumnPanel){
        {first, second, middle, add_column(builder, high - (high - low) / 4), last}, low, high, 0};
}

static void append_panel(MassBuilder *builder, ColumnPanel panel)
{
    PlaneMass *mass = builder->mass;
    mass->panel = with_room(mass->panel, mass->panels, &builder->panel_room, sizeof panel);
    mass->panel[mass->panels++] = panel;
}

static void lay_panels(MassBuilder *builder, int even_panels)
{
    const Survey *survey = builder->rule.survey;
    const int axis = survey->order_axis;
    const double pitch = (survey->frame[axis].high - survey->frame[axis].low) / (4 * even_panels);
    double cuts[MOST_CUTS] = {builder->rule.parts->start.real[axis]};
    int count = builder->rule.parts->home != NULL;
    for (int i = 0; i < survey->landmark_count && count < MOST_CUTS / 2; i++) {
        const Landmark *landmark = &survey->landmarks[i];
        if (landmark->width > 0 && landmark_spread(builder->rule.ground, landmark, axis) < pitch)
            cuts[count++] = landmark->at.real[axis];
    }
    count = plane_cuts(survey, axis, even_panels, cuts, count);
    for (int i = 1, last = add_column(builder, cuts[0]); i < count; i++) {
        const int first = last, middle = add_column(builder, (cuts[i - 1] + cuts[i]) / 2);
        last = add_column(builder, cuts[i]);
        append_panel(builder, panel_on(builder, first, middle, last));
    }
}

/* One share of one column of a panel. */
typedef struct {
    const ColumnShare *share;
    int point;
} PanelShare;

/* Goes on to the next, from zeros to the first. */
static bool next_share(const MassBuilder *builder, const ColumnPanel *panel, PanelShare *at)
{
    const MassColumn *columns = builder->mass->column;
    int index =
        at->share ? (int)(at->share - builder->share) + 1 : columns[panel->column[0]].first_share;
    while (index == columns[panel->column[at->point]].end_share) {
        if (++at->point == BOOLE_POINTS)
            return false;
        index = columns[panel->column[at->point]].first_share;
    }
    at->share = &builder->share[index];
    return true;
}

/* For each part, the smaller of the masses of its basin and of its side of a typed S. */
static void find_measures(const MassBuilder *builder, int level, Nats measure[PLANE_PARTS])
{
    const PlaneMass *mass = builder->mass;
    Nats side[2] = {-INFINITY, -INFINITY};
    for (int part = 0; part < PLANE_PARTS; part++)
        measure[part] = -INFINITY;
    for (const ColumnPanel *panel = mass->panel; panel < mass->panel + mass->panels; panel++)
        for (PanelShare at = {0}; next_share(builder, panel, &at);)
            measure[at.share->part] =
                log_add(measure[at.share->part],
                        log(point_weight(panel, at.point)) + at.share->log_mass[level]);
    for (int part = 0; part < PLANE_PARTS; part++)
        side[part % 2] = log_add(side[part % 2], measure[part]);
    for (int part = 0; part < PLANE_PARTS; part += 2) {
        const Nats basin = log_add(measure[part], measure[part + 1]);
        measure[part] = fmin(basin, side[0]);
        measure[part + 1] = fmin(basin, side[1]);
    }
}

/* Boole's rule against Simpson's, whose difference is the fourth. Returns the worst. */
static double judge_panels(MassBuilder *builder)
{
    static const double difference[BOOLE_POINTS] = {1, -4, 6, -4, 1};
    PlaneMass *mass = builder->mass;
    Nats measure[MOST_TESTED][PLANE_PARTS];
    for (int level = 0; level < builder->levels; level++)
        find_measures(builder, level, measure[level]);
    double worst = 0;
    for (ColumnPanel *panel = mass->panel; panel < mass->panel + mass->panels; panel++) {
        const double width = panel->high - panel->low;
        panel->error = 0;
        for (int level = 0; level < builder->levels && width > 1e-13 * fabs(panel->low); level++) {
            double sum[PLANE_PARTS] = {0};
            for (PanelShare at = {0}; next_share(builder, panel, &at);)
                sum[at.share->part] +=
                    difference[at.point] * width *
                    exp(at.share->log_mass[level] - measure[level][at.share->part]);
            for (int part = 0; part < PLANE_PARTS; part++)
                panel->error =
                    fabs(sum[part]) / 24 > panel->error ? fabs(sum[part]) / 24 : panel->error;
        }
        worst = fmax(worst, panel->error);
    }
    return worst;
}

/* Past its allowance of work it soon settles for less. */
static double tolerance(const MassBuilder *builder, int allowance)
{
    return 5e-5 * pow(fmax((double)builder->rule.taken / allowance, 1), 4);
}

static void refine_panels(MassBuilder *builder, int allowance)
{
    enum { MOST_ROUNDS = 60, MOST_COLUMNS = 2000 };
    PlaneMass *mass = builder->mass;
    for (int round = 0, before = 0; round < MOST_ROUNDS && mass->columns > before; round++) {
        const double worst = judge_panels(builder);
        before = mass->columns;
        for (int i = mass->panels; i-- > 0 && mass->columns < MOST_COLUMNS;) {
            const ColumnPanel panel = mass->panel[i];
            if (panel.error < fmax(tolerance(builder, allowance), worst / 8) ||
                builder->rule.taken > 5 * allowance)
                continue;
            mass->panel[i] = panel_on(builder, panel.column[0], panel.column[1], panel.column[2]);
            append_panel(builder,
                         panel_on(builder, panel.column[2], panel.column[3], panel.column[4]));
        }
    }
}

static void sum_parts(MassBuilder *builder)
{
    PlaneMass *mass = builder->mass;
    Lumps *of_part = builder->rule.lumps;
    for (int part = 0; part < PLANE_PARTS; part++)
        of_part[part].count = 0;
    for (const ColumnPanel *panel = mass->panel; panel < mass->panel + mass->panels; panel++)
        for (PanelShare at = {0}; next_share(builder, panel, &at);)
            add_run(&of_part[at.share->part], &builder->shared, at.share->run,
                    point_weight(panel, at.point));
    for (int part = 0; part < PLANE_PARTS; part++) {
        mass->part[part] = lumps_condense(&mass->lumps, &of_part[part], builder->rule.ground->beta);
        free(of_part[part].lump);
    }
}

static int compare_panels(const void *a, const void *b)
{
    const double left = ((const ColumnPanel *)a)->low, right = ((const ColumnPanel *)b)->low;
    return (left > right) - (left < right);
}

PlaneMass *plane_mass_new(const Ground *ground, const Survey *survey, const PlaneParts *parts)
{
    const int allowance = int_min(8 * ground_allowance(ground, 0), 400000);
    const int even_panels = int_clamp(allowance / 4000, 6, 24);
    const double hottest = survey_hottest(survey, ground->beta, survey->scale);
    MassBuilder builder = {allocate(1, sizeof(PlaneMass)),
                           {ground, survey, parts, even_panels,
                            .most_values = 300 + allowance / 100 + 20 * survey->well_count,
                            1e-7 * survey->scale / sqrt(ground->beta)},
                           .levels = int_min(1 + (int)ceil(-log(hottest) / log(4)), MOST_TESTED)};
    for (int i = 0; i < builder.levels; i++)
        builder.coldness[i] = ground->beta * pow(hottest, i / (builder.levels - 1.0));
    PlaneMass *mass = builder.mass;
    lay_panels(&builder, int_min(even_panels, 16));
    refine_panels(&builder, allowance);
    sum_parts(&builder);
    qsort(mass->panel, (size_t)mass->panels, sizeof *mass->panel, compare_panels);
    free(builder.share);
    free(builder.shared.lump);
    return mass;
}

void plane_mass_free(PlaneMass *mass)
{
    if (!mass)
        return;
    free(mass->lumps.lump);
    free(mass->column);
    free(mass->panel);
    free(mass);
}
