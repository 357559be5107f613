/* A graph's layout and its panel, and how a typed graph reaches a scene. */
#include "tests/support/app_check.h"

#include "metastab/base/text.h"
#include "metastab/core/diagram.h"

static const Diagram *diagram_of(const char *edges)
{
    char line[LINE_BYTES] = "--model graph --edges ";
    text_append(line, sizeof line, "%s", edges);
    const Spec spec = spec_of(line);
    Model model;
    model_init(&model, &spec.model);
    return model.type->diagram(&model);
}

static double apart(const Diagram *diagram, int a, int b)
{
    return hypot(diagram->place[a].x - diagram->place[b].x,
                 diagram->place[a].y - diagram->place[b].y);
}

TEST(a_typed_ring_is_round_and_a_typed_grid_is_square)
{
    enum { RING = 30, SIDE = 6 };
    char edges[2000] = "";
    for (int i = 0; i < RING; i++)
        text_append(edges, sizeof edges, "%d-%d,", i, (i + 1) % RING);
    const Diagram *ring = diagram_of(edges);
    for (int i = 0; i < RING; i++)
        assert_close(apart(ring, i, (i + RING / 2) % RING), ring->span.high - ring->span.low, 0.05);
    edges[0] = '\0';
    for (int i = 0; i < SIDE; i++)
        for (int j = 1; j < SIDE; j++)
            text_append(edges, sizeof edges, "%d%d-%d%d,%d%d-%d%d,", i, j - 1, i, j, j - 1, i, j,
                        i);
    const Diagram *grid = diagram_of(edges);
    for (const DiagramEdge *edge = grid->edge; edge < grid->edge + grid->edge_count; edge++) {
        const Point a = grid->place[edge->from], b = grid->place[edge->to];
        assert_within(fmin(fabs(a.x - b.x), fabs(a.y - b.y)), 0, 0.2);
        assert_close(apart(grid, edge->from, edge->to), grid->spacing, 0.25);
    }
}

TEST(a_dense_graph_keeps_its_bridge_among_few_edges)
{
    const Diagram *diagram = diagram_of("barbell(100)");
    assert_int_equal(diagram->all_edges, 9901);
    assert_in_range(diagram->edge_count, 1000, 1500);
    int bridges = 0;
    for (const DiagramEdge *edge = diagram->edge; edge < diagram->edge + diagram->edge_count;
         edge++) {
        bridges += (edge->from < 100) != (edge->to < 100);
        assert_close(exp(edge->log_flow), 0.25 / 9901, 1e-12);
    }
    assert_int_equal(bridges, 1);
}

static void assert_shows(App *app, const char *const *parts)
{
    char *picture = picture_of(app);
    for (; *parts; parts++)
        assert_contains(picture, *parts);
    free(picture);
}

TEST(the_picture_has_the_names_the_shares_and_the_chances)
{
    App *app = open_text("edges = Paris-Lyon-Nice-Paris, Nice-Roma:1e-9, Roma-Bari-Pisa-Roma\n");
    app_run(app, 1000);
    assert_string_equal(focused_panel(app), "graph");
    assert_shows(app, (const char *[]){"Paris", "Bari", "100% exact 50%", "worst cut", NULL});
    command(app, "matrix [0 0.75 0.25; 0.25 0 0.75; 0.75 0.25 0]");
    assert_shows(app, (const char *[]){"→ 0.75", "← 0.25", "▶", NULL});
    app_free(app);
}

TEST(a_click_finds_each_vertex)
{
    App *app = open_text("edges = a-b-c\npanels graph\nside-bar off\n");
    for (int vertex = 0; vertex < 3; vertex++) {
        const Hit hit = screen_hit(app_screen(app), 80, 24, 6 + 33 * vertex, 12);
        assert_int_equal(hit.kind, HIT_STATE);
        assert_int_equal(hit.state.count[0], vertex);
    }
    app_free(app);
}

TEST(a_typed_graph_brings_its_model_and_a_bad_one_changes_nothing)
{
    App *app = open_text("beta = 4\nstart = ordered\n");
    command(app, "edges a-b-c");
    assert_string_equal(chain_of(app, 0)->model.type->name, "graph");
    assert_within(chain_of(app, 0)->model.beta, 1, 0);
    command(app, "start c; scheme tempering");
    const Spec before = *chain_of(app, 0);
    assert_false(app_command(app, "edges a-b, c-d", &(Error){0}));
    assert_same_spec(chain_of(app, 0), &before);
    /* The start and the ladder give way to a matrix that has no use for them. */
    command(app, "matrix [0 1 0; 0 0 1; 1 0 0]");
    assert_false(chain_of(app, 0)->scheme->laddered);
    app_free(app);

    app = open_text("edges = path(3)\nadd\nedges = path(4)\nbeta = 2\n");
    assert_string_equal(chain_of(app, 1)->model.type->name, "graph");
    assert_within(chain_of(app, 0)->model.beta, 1, 0);
    command(app, "raise edges");
    assert_string_equal(spec_text(chain_of(app, 1), setting_named("edges"), (char[64]){0}, 64),
                        "path(5)");
    app_free(app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typed_ring_is_round_and_a_typed_grid_is_square),
        cmocka_unit_test(a_dense_graph_keeps_its_bridge_among_few_edges),
        cmocka_unit_test(the_picture_has_the_names_the_shares_and_the_chances),
        cmocka_unit_test(a_click_finds_each_vertex),
        cmocka_unit_test(a_typed_graph_brings_its_model_and_a_bad_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
