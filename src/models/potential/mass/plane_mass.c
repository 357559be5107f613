#include "plane_mass.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include "models/potential/survey/survey.h"
#include "plane_column.h"

#include <stdlib.h>

enum { COLD, HOT, TESTED_LEVELS };

/* What one part has of one column. */
typedef struct {
    int part;
    LumpRun run;
    Nats log_mass[TESTED_LEVELS];
} ColumnShare;

typedef struct {
    double order;
    int first_share, shares;
    LumpRun run; /* of all its parts */
} MassColumn;

/* Five columns, evenly apart. */
typedef struct {
    int column[BOOLE_POINTS];
    double low, high, error;
} ColumnPanel;

struct PlaneMass {
    Lumps lumps;
    LumpRun part[PLANE_PARTS];
    MassColumn *column;
    ColumnPanel *panel; /* ascending */
    int columns, panels;
    Landmark pole; /* its width is the share of the mass that is in doubt there */
};

typedef struct {
    PlaneMass *mass;
    ColumnRule rule;
    double coldness[TESTED_LEVELS];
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
    MassColumn column = {order, .first_share = builder->shares};
    Lumps all = {0};
    for (int part = 0; part < PLANE_PARTS; part++) {
        if (builder->rule.lumps[part].count == 0)
            continue;
        ColumnShare share = {
            part, .run = lumps_condense(&builder->shared, &builder->rule.lumps[part], beta)};
        for (int level = 0; level < TESTED_LEVELS; level++)
            share.log_mass[level] =
                lumps_log_mass(&builder->shared, share.run, builder->coldness[level]);
        add_run(&all, &builder->shared, share.run, 1);
        builder->share =
            with_room(builder->share, builder->shares, &builder->share_room, sizeof share);
        builder->share[builder->shares++] = share;
        column.shares++;
    }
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

#define EACH_SHARE(share, builder, index)                                                          \
    for (const ColumnShare *share = (builder)->share + (builder)->mass->column[index].first_share, \
                           *end = (share) + (builder)->mass->column[index].shares;                 \
         (share) < end; (share)++)

/* For each part, the smaller of the masses of its basin and of its side of a typed S. */
static void find_measures(const MassBuilder *builder, int level, Nats measure[PLANE_PARTS])
{
    const PlaneMass *mass = builder->mass;
    Nats side[2] = {-INFINITY, -INFINITY}, basin[MAX_WELLS];
    for (int well = 0; well < MAX_WELLS; well++)
        basin[well] = -INFINITY;
    for (const ColumnPanel *panel = mass->panel; panel < mass->panel + mass->panels; panel++)
        for (int i = 0; i < BOOLE_POINTS; i++) {
            const Nats weight = log((panel->high - panel->low) * boole_weight[i]);
            EACH_SHARE(share, builder, panel->column[i])
            {
                basin[share->part / 2] =
                    log_add(basin[share->part / 2], weight + share->log_mass[level]);
                side[share->part % 2] =
                    log_add(side[share->part % 2], weight + share->log_mass[level]);
            }
        }
    for (int part = 0; part < PLANE_PARTS; part++)
        measure[part] = fmin(basin[part / 2], side[part % 2]);
}

/* Boole's rule against Simpson's, whose difference is the fourth. Returns the worst. */
static double judge_panels(MassBuilder *builder)
{
    static const double difference[BOOLE_POINTS] = {1, -4, 6, -4, 1};
    PlaneMass *mass = builder->mass;
    Nats measure[TESTED_LEVELS][PLANE_PARTS];
    for (int level = 0; level < TESTED_LEVELS; level++)
        find_measures(builder, level, measure[level]);
    double worst = 0;
    for (ColumnPanel *panel = mass->panel; panel < mass->panel + mass->panels; panel++) {
        const double width = panel->high - panel->low;
        panel->error = 0;
        for (int level = 0; level < TESTED_LEVELS && width > 1e-13 * fabs(panel->low); level++) {
            double sum[PLANE_PARTS] = {0};
            for (int i = 0; i < BOOLE_POINTS; i++)
                EACH_SHARE(share, builder, panel->column[i])
            sum[share->part] +=
                difference[i] * width * exp(share->log_mass[level] - measure[level][share->part]);
            for (int part = 0; part < PLANE_PARTS; part++)
                panel->error =
                    fabs(sum[part]) / 24 > panel->error ? fabs(sum[part]) / 24 : panel->error;
        }
        worst = fmax(worst, panel->error);
    }
    return worst;
}

static void refine_panels(MassBuilder *builder, int allowance)
{
    enum { MOST_ROUNDS = 60, MOST_COLUMNS = 1500 };
    const double tolerance = 5e-5;
    PlaneMass *mass = builder->mass;
    double worst = judge_panels(builder);
    for (int round = 0; round < MOST_ROUNDS && worst > tolerance; round++) {
        for (int i = mass->panels;
             i-- > 0 && builder->rule.taken < allowance && mass->columns < MOST_COLUMNS;) {
            const ColumnPanel panel = mass->panel[i];
            if (panel.error < fmax(tolerance, worst / 8))
                continue;
            mass->panel[i] = panel_on(builder, panel.column[0], panel.column[1], panel.column[2]);
            append_panel(builder,
                         panel_on(builder, panel.column[2], panel.column[3], panel.column[4]));
        }
        worst = judge_panels(builder);
        if (builder->rule.taken >= allowance || mass->columns >= MOST_COLUMNS)
            break;
    }
    for (int i = 0; i < mass->panels; i++)
        if (mass->panel[i].error == worst) {
            mass->pole = builder->rule.pole;
            mass->pole.at.real[builder->rule.survey->order_axis] = mass->panel[i].low;
            mass->pole.width = worst;
        }
}

static void sum_parts(MassBuilder *builder)
{
    PlaneMass *mass = builder->mass;
    Lumps *of_part = builder->rule.lumps;
    for (int part = 0; part < PLANE_PARTS; part++)
        of_part[part].count = 0;
    for (const ColumnPanel *panel = mass->panel; panel < mass->panel + mass->panels; panel++)
        for (int i = 0; i < BOOLE_POINTS; i++)
            EACH_SHARE(share, builder, panel->column[i])
    add_run(&of_part[share->part], &builder->shared, share->run,
            (panel->high - panel->low) * boole_weight[i]);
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
    const int allowance = int_min(8 * ground_allowance(ground, 0), 300000);
    const int even_panels = int_clamp(allowance / 4000, 6, 24);
    const double hot = ground->beta * survey_hottest(survey, ground->beta, survey->scale);
    MassBuilder builder = {
        allocate(1, sizeof(PlaneMass)),
        {ground, survey, parts, even_panels, .most_values = int_max(allowance / 100, 400)},
        .coldness = {ground->beta, hot}};
    PlaneMass *mass = builder.mass;
    lay_panels(&builder, int_min(even_panels, 16));
    refine_panels(&builder, allowance);
    sum_parts(&builder);
    qsort(mass->panel, (size_t)mass->panels, sizeof *mass->panel, compare_panels);
    /* A point that stayed too steep is a pole if it has a fair share of its own column. */
    const Landmark *steep = &builder.rule.pole;
    const Nats column = plane_mass_profile(mass, ground->beta, steep->at.real[survey->order_axis]);
    const Nats all = plane_mass_within(mass, ground->beta, WHOLE_LINE);
    const Interval frame = survey->frame[survey->order_axis];
    const double share = steep->width * exp(-ground->beta * steep->height -
                                            fmax(column, all - log(frame.high - frame.low)));
    if (steep->width > 0 && share > mass->pole.width) {
        mass->pole = *steep;
        mass->pole.width = share;
    }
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

bool plane_mass_is_sure(const PlaneMass *mass, const Ground *ground, Error *error)
{
    if (!isfinite(plane_mass_within(mass, ground->beta, WHOLE_LINE)))
        return refuse_massless(ground, error);
    return mass->pole.width < 0.01 || refuse_pole(ground, &mass->pole.at, error);
}

Nats plane_mass_of_part(const PlaneMass *mass, double coldness, int part)
{
    return mass->part[part].count ? lumps_log_mass(&mass->lumps, mass->part[part], coldness)
                                  : -INFINITY;
}

static void weigh_panel(const PlaneMass *mass, const ColumnPanel *panel, double coldness,
                        Nats log_mass[BOOLE_POINTS])
{
    for (int i = 0; i < BOOLE_POINTS; i++)
        log_mass[i] = lumps_log_mass(&mass->lumps, mass->column[panel->column[i]].run, coldness);
}

/* By the polynomial through a panel's logarithms where they are smooth, and else by straight lines.
 */
static Nats interpolate(const ColumnPanel *panel, const Nats log_mass[BOOLE_POINTS], double order)
{
    const double place = 4 * (order - panel->low) / (panel->high - panel->low);
    const int before = int_clamp((int)place, 0, BOOLE_POINTS - 2);
    if (!(fabs(fourth_difference(log_mass)) < 0.1 + 0.01 * fabs(log_mass[4] - log_mass[0])))
        return isfinite(log_mass[before] + log_mass[before + 1])
                   ? log_mass[before] + (place - before) * (log_mass[before + 1] - log_mass[before])
                   : log_mass[before + (place - before > 0.5)];
    Nats sum = 0;
    for (int i = 0; i < BOOLE_POINTS; i++) {
        double weight = 1;
        for (int j = 0; j < BOOLE_POINTS; j++)
            weight *= j == i ? 1 : (place - j) / (i - j);
        sum += weight * log_mass[i];
    }
    return sum;
}

Nats plane_mass_profile(const PlaneMass *mass, double coldness, double order)
{
    const ColumnPanel *panel = mass->panel, *last = panel + mass->panels - 1;
    if (!(order >= panel->low && order <= last->high))
        return -INFINITY;
    while (panel < last && order > panel->high)
        panel++;
    Nats log_mass[BOOLE_POINTS];
    weigh_panel(mass, panel, coldness, log_mass);
    return interpolate(panel, log_mass, order);
}

Nats plane_mass_within(const PlaneMass *mass, double coldness, Interval span)
{
    Nats sum = -INFINITY;
    for (const ColumnPanel *panel = mass->panel; panel < mass->panel + mass->panels; panel++) {
        const double low = fmax(panel->low, span.low), width = fmin(panel->high, span.high) - low;
        if (!(width > 0))
            continue;
        Nats log_mass[BOOLE_POINTS];
        weigh_panel(mass, panel, coldness, log_mass);
        for (int i = 0; i < BOOLE_POINTS; i++)
            sum = log_add(sum, log(width * boole_weight[i]) +
                                   interpolate(panel, log_mass, low + width * i / 4));
    }
    return sum;
}
