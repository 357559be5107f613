/* Graphs from text that may have spaces and line ends. */
#ifndef METASTAB_TESTS_GRAPH_CHECK_H
#define METASTAB_TESTS_GRAPH_CHECK_H

#include "tests/support/chains.h"

#include "models/graph/graph.h"

/* `other` names one more setting, or is NULL. */
static inline bool try_graph(Spec *spec, const char *kind, const char *text, const char *other,
                             const char *value, Error *error)
{
    Settings settings = {0};
    return settings_set(&settings, setting_named(kind), text, error) &&
           (!other || settings_set(&settings, setting_named(other), value, error)) &&
           settings_set(&settings, SETTING_MODEL, settings_implied_model(&settings), error) &&
           spec_resolve(spec, &settings, error);
}

static inline Spec graph_spec_of(const char *kind, const char *text)
{
    Spec spec = {0};
    Error error = {0};
    if (!try_graph(&spec, kind, text, NULL, NULL, &error))
        fail_msg("%s: %s", text, error.message);
    return spec;
}

#endif
