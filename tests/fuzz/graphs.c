/* Matrices and edges. What is accepted is a chain that has a law, wells and a picture. */
#include "models/graph/graph.h"
#include "round_trip.h"

enum { QUICK_STATES = 40 };

static void require_chain(const Spec *spec)
{
    const Error none = {0};
    const Graph *graph = graph_of(&spec->model);
    const Network *chain = graph->chain;
    for (int i = 0; i < chain->size; i++) {
        double sum = graph->stay[i];
        for (size_t link = chain->first[i]; link < chain->first[i + 1]; link++)
            sum += chain->rate[link];
        require(fabs(sum - 1) < 1e-5 && chain->log_mass[i] <= 0, "no chain", &none);
    }
    if (chain->size > QUICK_STATES)
        return;
    Model model;
    model_init(&model, &spec->model);
    require(model.starts_home && isfinite(model.type->diagram(&model)->spacing), "no picture",
            &none);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const kinds[] = {"matrix", "edges"};
    char *text = strndup((const char *)bytes, size);
    for (int i = 0; i < LENGTH(kinds); i++) {
        Settings settings = {0};
        Spec spec;
        Error error = {0};
        if (settings_set(&settings, setting_find(kinds[i], &error), text, &error) &&
            settings_set(&settings, SETTING_MODEL, "graph", &error) &&
            spec_resolve(&spec, &settings, &error)) {
            require_chain(&spec);
            read_vertices(&graph_of(&spec.model)->names, text, (bool[MAX_VERTICES]){false}, &error);
        } else {
            require(error.status != STATUS_OK && *error.message, "no reason was given", &error);
        }
    }
    free(text);
    return 0;
}
