/* Bringing the running chains in line with a new plan. */
#include "metastab/base/text.h"

#include "lineup.h"

typedef struct {
    SettingEffect effect;
    char label[sizeof((Mark *)NULL)->label];
} Change;

static void append_value(char *label, size_t size, const Spec *spec, SettingId id)
{
    double values[MAX_LEVELS];
    const Setting *setting = &setting_table[id];
    if (spec_choice(spec, id) < setting->choice_count)
        text_append(label, size, "%s", setting->choices[spec_choice(spec, id)]);
    else if (setting->choice_count > 0)
        text_append(label, size, "typed");
    else if (spec_numbers(spec, id, values) > 0)
        text_append(label, size, setting->kind == KIND_INTEGER ? "%.0f" : "%.4g", values[0]);
}

/* The strongest effect of the settings that differ, and a label from the first of them. */
static Change change_between(const Spec *before, const Spec *after)
{
    Change change = {EFFECT_REDRAW, ""};
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        if (setting->effect <= change.effect || !spec_differs(before, after, id))
            continue;
        change = (Change){setting->effect, ""};
        text_append(change.label, sizeof change.label, "%s ", setting->symbol);
        if (setting->choice_count == 0) {
            append_value(change.label, sizeof change.label, before, id);
            text_append(change.label, sizeof change.label, "→");
        }
        append_value(change.label, sizeof change.label, after, id);
    }
    return change;
}

static bool ramps_differ(const Ramp *a, const Ramp *b)
{
    return a->active != b->active ||
           (a->active && (a->setting != b->setting || a->range.low != b->range.low ||
                          a->range.high != b->range.high || a->leg != b->leg));
}

static Station *take_station(Bench *bench, unsigned identity)
{
    for (int i = 0; i < bench->count; i++) {
        Station *station = bench->station[i];
        if (station && station->plan.identity == identity) {
            bench->station[i] = NULL;
            return station;
        }
    }
    return NULL;
}

/* Returns whether the counts began again. */
static bool update_station(Station **slot, const ChainPlan *plan)
{
    Station *station = *slot;
    const Change change =
        station ? change_between(&station->plan.spec, &plan->spec) : (Change){EFFECT_RESTART, ""};
    if (!station || change.effect == EFFECT_RESTART) {
        station_free(station);
        *slot = station_new(plan);
        return true;
    }
    const bool new_ramp = ramps_differ(&station->plan.ramp, &plan->ramp);
    station->plan = *plan;
    rewind_forget(&station->rewind); /* the new plan may have cut a batch short */
    if (change.effect == EFFECT_REDRAW && !new_ramp)
        return false;
    if (new_ramp) {
        station->ramp_work = 0;
        station->ramp_stop = 0;
    }
    station->loop.count = 0;
    const Spec spec = ramp_spec(plan, station->ramp_stop);
    station_recount(station, &spec);
    recorder_mark(&station->recorder, station->experiment.step,
                  *change.label ? change.label : "ramp");
    return true;
}

void bench_apply(Bench *bench, const Plan *plan)
{
    Bench next = {plan->revision, plan->restarts,    plan->placements,
                  bench->work,    plan->chain_count, {0}};
    const bool placing = plan->placements != bench->placements;
    for (int i = 0; i < next.count && plan->restarts == bench->restarts; i++)
        next.station[i] = take_station(bench, plan->chain[i].identity);
    bench_release(bench);

    bool recounted[MAX_CHAINS] = {0}, all_new = true;
    for (int i = 0; i < next.count; i++) {
        recounted[i] = update_station(&next.station[i], &plan->chain[i]);
        all_new = all_new && next.station[i]->experiment.step == 0;
    }
    if (all_new)
        next.work = 0;
    for (int i = 0; i < next.count; i++) {
        Station *station = next.station[i];
        const unsigned race = plan->chain[i].race;
        const bool placed = placing && plan->placed_chain < next.count &&
                            plan->chain[plan->placed_chain].race == race;
        bool rival_recounted = false;
        for (int j = 0; j < next.count; j++)
            rival_recounted |= recounted[j] && plan->chain[j].race == race;
        if (placed)
            station_place(station, &plan->placed);
        if (placed || (rival_recounted && !recounted[i]))
            station_recount(station, NULL);
        if (placed)
            recorder_mark(&station->recorder, station->experiment.step, "placed");
    }
    *bench = next;
}
