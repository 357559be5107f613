/* How a graph's states lie, and how a family grows. */
#include "graph.h"

#include "metastab/base/text.h"

#include <string.h>

static StateLayout layout(const Model *model)
{
    return (StateLayout){.neighbours =
                             (double)network_links(graph_of(&model->spec)->chain) / model->states};
}

static SizeAxis size_axis(const Spec *spec)
{
    const Graph *graph = graph_of(&spec->model);
    const Family *family = graph->member.family;
    if (!family || graph->amended)
        return (SizeAxis){.usual = MEASURE_RELAXATION};
    return (SizeAxis){
        .name = family->size_name,
        .size = graph->member.size,
        .far = {[MEASURE_RELAXATION] = family->far, [MEASURE_CONDUCTANCE] = family->far},
        .most = family->most,
        .usual = MEASURE_RELAXATION};
}

/* A typed start or S would mean something else at another size. */
static bool resize(Spec *spec, double size, Error *error)
{
    const FamilyMember member = graph_of(&spec->model)->member;
    char text[64];
    snprintf(text, sizeof text, "%s(", member.family->name);
    if (member.other)
        text_append(text, sizeof text, "%d,", member.other);
    text_append(text, sizeof text, "%d)", int_max((int)lround(size), member.family->least));
    Spec resized = *spec;
    ((GraphSpec *)resized.model.own)->edges = memo_text(text);
    resized.model.start = resized.model.home = NULL;
    if (!spec_set_numbers(&resized, SETTING_BETA, &spec->model.beta, 1, error))
        return false;
    memcpy(spec, &resized, sizeof *spec);
    return true;
}

const ModelExact graph_exact = {.layout = layout, .size_axis = size_axis, .resize = resize};
