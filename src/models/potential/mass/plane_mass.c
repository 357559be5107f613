#include "metastab/base/numbers.h"

#include "plane_panels.h"

Nats plane_mass_of_part(const PlaneMass *mass, double coldness, int part)
{
    return lumps_log_mass(&mass->lumps, mass->part[part], coldness);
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

bool plane_mass_is_sure(const PlaneMass *mass, const Ground *ground, const Survey *survey,
                        Error *error)
{
    const Nats all = plane_mass_within(mass, ground->beta, WHOLE_LINE);
    if (!isfinite(all))
        return refuse_massless(ground, error);
    double within = 0, worst = 0;
    const ColumnPanel *culprit = mass->panel;
    for (const ColumnPanel *panel = mass->panel; panel < mass->panel + mass->panels; panel++) {
        Nats log_mass[BOOLE_POINTS];
        double share[BOOLE_POINTS], steep = 0;
        weigh_panel(mass, panel, ground->beta, log_mass);
        for (int i = 0; i < BOOLE_POINTS; i++) {
            share[i] = (panel->high - panel->low) * exp(log_mass[i] - all);
            steep += point_weight(panel, i) * exp(mass->column[panel->column[i]].log_doubt - all);
        }
        const double doubt = steep + fabs(fourth_difference(share)) / 100;
        within += doubt;
        culprit = doubt > worst ? panel : culprit;
        worst = fmax(worst, doubt);
    }
    if (within < 0.005)
        return true;
    const MassColumn *place = &mass->column[culprit->column[BOOLE_POINTS / 2]];
    const bool is_pole =
        place->is_pole || culprit->high - culprit->low < 1e-6 * survey->scale / sqrt(ground->beta);
    return (is_pole ? refuse_pole : refuse_rough)(ground, &place->doubtful, error);
}
