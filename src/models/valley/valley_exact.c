/* The valley's rim, and how its times grow with its slopes. */
#include "metastab/core/model_exact.h"

#include "valley.h"

static StateLayout layout(const Model *model)
{
    (void)model;
    return (StateLayout){.dimensions = 1, .neighbours = 2, .rim_work = 1};
}

static void rim(const Model *model, StateSink sink, void *context, const Cancel *cancel)
{
    (void)cancel;
    const LineSet home = line_home(model, WHOLE_LINE);
    for (int i = 0; i < home.count; i++) {
        const double first = ceil(home.part[i].low), last = ceil(home.part[i].high) - 1;
        if (first < last)
            sink(context, &(State){.x = first});
        if (first <= last)
            sink(context, &(State){.x = last});
    }
}

static Nats barrier(const Chain *chain, ScalingMeasure measure)
{
    const Valley *valley = valley_of(&chain->model.spec);
    const int climb =
        measure == MEASURE_CONDUCTANCE ? valley->left : int_min(valley->left, valley->right);
    return line_profile(&chain->model, COLD_LEVEL, climb);
}

static SizeAxis size_axis(const Spec *spec)
{
    return (SizeAxis){.name = "left",
                      .size = valley_of(&spec->model)->left,
                      .far = {[MEASURE_RELAXATION] = 48, [MEASURE_CONDUCTANCE] = 48},
                      .most = LONGEST_SLOPE,
                      .usual = MEASURE_RELAXATION};
}

/* The slopes keep their ratio. */
static bool resize(Spec *spec, double size, Error *error)
{
    const Valley *valley = valley_of(&spec->model);
    const double left = fmax(round(size), 1);
    const double right = fmax(fmin(round(valley->right * left / valley->left), LONGEST_SLOPE), 1);
    return spec_set_numbers(spec, setting_find("left", error), &left, 1, error) &&
           spec_set_numbers(spec, setting_find("right", error), &right, 1, error);
}

const ModelExact valley_exact = {
    .layout = layout, .rim = rim, .barrier = barrier, .size_axis = size_axis, .resize = resize};
