/* Matrices, edges and lists of vertices as people write them, and the faults in them. */
#include "graph_check.h"

#include "metastab/base/text.h"
#include "metastab/core/start.h"

static void assert_chain(const char *kind, const char *text, int count, const double *chances)
{
    const Spec spec = graph_spec_of(kind, text);
    const Graph *graph = graph_of(&spec.model);
    assert_int_equal(graph->chain->size, count);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) {
            const double chance = i == j ? graph->stay[i] : link_chance(graph->chain, i, j);
            if (!(fabs(chance - chances[i * count + j]) <= 1e-14 * chance))
                fail_msg("%s: P(%d, %d) is %g", text, i + 1, j + 1, chance);
        }
}

TEST(a_matrix_is_the_same_in_every_language)
{
    static const char *const texts[] = {
        "[[0.9,0.1],[0.2,0.8]]",
        "P = np.array([[0.9, 0.1],\n              [0.2, 0.8]], dtype=float)",
        "[[9.e-01\n  1.e-01]\n [2.e-01 8.e-01]]",
        "np.array([[9, 2], [1, 8]]).T / 10",
        "np.array([.9, .1, .2, .8]).reshape(2, 2)",
        "np.matrix('0.9 0.1; 0.2 0.8')",
        "((0.9, 0.1), (0.2, 0.8),)",
        "P <- matrix(c(0.9, 0.2, 0.1, 0.8), nrow = 2)",
        "matrix(c(.9, .1,\n .2, .8), 2, 2, byrow = TRUE)",
        "matrix(byrow=T, ncol=2, data=c(.9,.1,.2,.8))",
        "rbind(c(9, 1)/10, c(1, 4)/5)",
        "cbind(c(.9, .2), c(.1, .8))",
        "     [,1] [,2]\n[1,]  0.9  0.1\n[2,]  0.2  0.8",
        "P = [0.9 0.1; 0.2 0.8];",
        "[.9 .2\n .1 .8]'",
        "1/10*[9 ...\n 1; 2 8]",
        "[1 - 0.1  0.1; 0.2  1-0.2]",
        "[[0.9, ½/5], [2×10^-1, 0.8]]",
        "{{9/10, 1*^-1}, {1/5, 4/5}} // MatrixForm",
        "[[(1 − 1/10), exp(ln(0.1))], [20%, 80%]]",
        "0.9\t0.1\r\n0.2\t0.8\r\n",
        "0.9,0.1\n\n0.2,0.8",
        "0,9;0,1\n0,2;0,8",
        "P = \\begin{pmatrix} 0.9 & \\frac{1}{10} \\\\ \\frac15 & 0.8\\end{pmatrix}",
        "\\begin{array}{cc}\n0.9&10^{-1}\\\\\n0.2&0.8\n\\end{array}",
        "1->1:0.9, 1->2:1/10, 2 → 1 : 0.2\n2->2:0.8",
        "   0    1\n0  0.9  0.1\n1  0.2  0.8",
        "\"\",\"V1\",\"V2\"\n\"1\",0.9,0.1\n\"2\",0.2,0.8",
    };
    for (int i = 0; i < LENGTH(texts); i++)
        assert_chain("matrix", texts[i], 2, (const double[]){0.9, 0.1, 0.2, 0.8});
    const double third = 1.0 / 3;
    assert_chain("matrix", "[[0.3333333 0.3333333 0.3333333] [1 1-.9-.1 0] [1 0 1-.7-.3]]", 3,
                 (const double[]){third, third, third, 1, 0, 0, 1, 0, 0});
}

TEST(headings_name_the_states)
{
    static const char *const texts[] = {
        "     sun rain\nsun  0.9  0.1\nrain 0.2  0.8",
        ",sun,rain\nsun,0.9,0.1\nrain,0.2,0.8\n",
        "from / to, sun, rain\nsun, 0.9, 0.1\nrain, 0.2, 0.8",
        ";sun;rain\nsun;0,9;0,1\nrain;0,2;0,8",
        "sun\train\n0.9\t0.1\n0.2\t0.8",
        "matrix(c(.9,.2,.1,.8), 2, dimnames = list(c('sun', 'rain'), c('sun', 'rain')))",
        "sun->sun:.9, sun->rain:.1, rain->sun:.2, rain->rain:.8",
    };
    for (int i = 0; i < LENGTH(texts); i++) {
        assert_chain("matrix", texts[i], 2, (const double[]){0.9, 0.1, 0.2, 0.8});
        const Spec spec = graph_spec_of("matrix", texts[i]);
        assert_string_equal(graph_of(&spec.model)->names.name[1], "rain");
    }
}

TEST(edges_are_the_same_however_they_are_listed)
{
    static const char *const texts[] = {
        "a-b, b-c:0.25",
        "a--b; b--c : 25e-2",
        "a - b\nb - c = 1/4",
        "a-b b-c 0.25",
        "a-b (4), b-c (1)",
        "a-b-c, a-b:3",
        "a-b, b-a, a-b:2, c-b",
        "[('a', 'b'), ('b', 'c', 2.5e-1)]",
        "[('a', 'b', {}), ('b', 'c', {'weight': 0.25})]",
        "[1 2 4; 2 3 1]",
        "rbind(c(1, 2), c(2, 3, 0.25))",
        "{0 <-> 1, 1 <-> 2 : 0.25}",
        "graph { a -- b; b -- c [weight=0.25]; }",
        "a b\nb c 2.5e-1",
        "source,target,weight\na,b,1\nb,c,0.25",
        "\"a\",\"b\",\"1\"\n\"b\",\"c\",\"0.25\"",
        "a;b;1\nb;c;0,25",
        "α–β:4, β—東京",
        "\"New York\"-b:4, b-\"Aix-en-Provence\"",
        "path(3), 1-2:3",
        "Room 1,Room 2\nRoom 2,Room 3,0.25",
        "New York, Aix-en-Provence, 4\nAix-en-Provence, Terminal 2, 1",
        "from,to\nx-ray,b c\nb c,d,0.25",
        "a b 4, b c",
        "a-b,a-b\na—b,a—b\nb-c",
    };
    for (int i = 0; i < LENGTH(texts); i++)
        assert_chain("edges", texts[i], 3, (const double[]){.5, .5, 0, .4, .5, .1, 0, .5, .5});
    static const char *const rings[] = {"1-2,2-3,3-1", "1-2,2-3,\n3-1", "1 2,2 3,3 1\n",
                                        "1-2,2-3\n3-1"};
    for (int i = 0; i < LENGTH(rings); i++)
        assert_chain("edges", rings[i], 3,
                     (const double[]){.5, .25, .25, .25, .5, .25, .25, .25, .5});
    assert_chain("edges", "a-a:3, a-b", 2, (const double[]){0.875, 0.125, 0.5, 0.5});
}

TEST(families_have_their_vertices_and_edges)
{
    static const struct {
        const char *text;
        int vertices, edges;
    } members[] = {{"barbell(12)", 24, 133}, {"Barbell 2", 4, 3},    {"path(7)", 7, 6},
                   {"cycle(7)", 7, 7},       {"complete(6)", 6, 15}, {"hypercube(4)", 16, 32},
                   {"grid(4)", 16, 24},      {"grid(2, 5)", 10, 13}, {"tree(3)", 15, 14},
                   {"tree(3,2)", 13, 12}};
    for (int i = 0; i < LENGTH(members); i++) {
        const Spec spec = graph_spec_of("edges", members[i].text);
        assert_int_equal(graph_of(&spec.model)->chain->size, members[i].vertices);
        assert_int_equal(network_links(graph_of(&spec.model)->chain), 2 * members[i].edges);
    }
}

TEST(a_fault_is_named_with_its_place)
{
    static const char *const cases[][3] = {
        {"matrix", "[[.9,.1],[.3,.8]]", "row 2 sums to 1.1, not 1"},
        {"matrix", "[[.999,.002],[.2,.8]]", "row 1 sums to 1.001"},
        {"matrix", "matrix(c(.9,.1,.2,.8), 2)", "the columns do"},
        {"matrix", "[.333 .333 .333; 1 0 0; 1 0 0]", "type the fraction, 1/3"},
        {"matrix", "[[.9,.1],[1]]", "row 2 has 1 entry"},
        {"matrix", "[0,9 0,1; 0,2 0,8]", "a decimal takes a point"},
        {"matrix", "matrix(c(.9,.2,.1,.8), nrow=4)", "not of the stated size"},
        {"matrix", "[1.1 -0.1; .2 .8]", "row 1, column 2: -0.1 is negative"},
        {"matrix", "[[.9,.1],[p,.8]]", "row 2, entry 1: 'p' is not a number"},
        {"matrix", "[[1,1e-400],[.2,.8]]", "past the range"},
        {"matrix", "[[.5,.5],...]", "leave entries out"},
        {"matrix", "[[.9,.1),[.2,.8]]", "[ is closed by )"},
        {"matrix", "[[.9,.1],[.2,.8]", "never closed"},
        {"matrix", "[.5 .5; 0 1]", "state 2 cannot be left"},
        {"matrix", "[.5 .5 0; .5 .5 0; 1 0 0]", "state 3 cannot be reached from state 1"},
        {"matrix", "[0 1 0; 0 .5 .5; 0 .5 .5]", "state 1 cannot be reached from state 2"},
        {"matrix", ",a,b\nb,.2,.8\na,.9,.1", "a is row 2 but column 1"},
        {"matrix", "a a\n.2 .8\n.9 .1", "two states are called a"},
        {"matrix", "a b\n.2 .8\n.9 .2", "row b sums to 1.1"},
        {"matrix", "0 1\n.2 .8\n.9 .1", "must be square"},
        {"matrix", "p q 0\nr 0 p\n0 q p", "row 1, entry 1: 'p'"},
        {"matrix", "a->b:1, b->a", "'b->a': write each arrow with its chance"},
        {"matrix", "a->b:1, b->a:0.5", "row b sums to 0.5"},
        {"edges", "[((0, 0), (0, 1)), ((0, 1), (1, 1))]", "cannot be a tuple"},
        {"edges", "my-graph.csv", "as a file"},
        {"matrix", "[[1]]", "at least two states"},
        {"edges", "a-b, c-d", "in pieces: c cannot be reached from a"},
        {"edges", "a-b, b-c:0", "c cannot be reached"},
        {"edges", "a-b, b-c:-1", "at character 6, 'b-c:-1': the weight is negative"},
        {"edges", "a b\nb c -1", "line 2 of the list"},
        {"edges", "a-b:0,5", "a point in a decimal"},
        {"edges", "New York-Boston", "quotes round a name"},
        {"edges", "a;b;0,5\nb;c;1.500", "decimal commas, and a point"},
        {"edges", "a->b", "type a matrix"},
        {"edges", "a-b-", "name is missing"},
        {"edges", "a-b\x1b[2J", "control character"},
        {"edges", "barbel(3)", "did you mean 'barbell'"},
        {"edges", "barbell(2.5)", "as in barbell(12)"},
        {"edges", "barbell(1001)", "limit of 2,000"},
        {"edges", "hypercube(1e9)", "limit of 2,000"},
        {"edges", "path(2000), 1-a", "limit of 2,000"},
        {"edges", "cycle(2)", "the least is cycle(3)"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        Error error = {0};
        assert_false(try_graph(&(Spec){0}, cases[i][0], cases[i][1], NULL, NULL, &error));
        assert_contains(error.message, cases[i][2]);
        assert_string_equal(error.about, cases[i][0]);
    }
}

TEST(home_is_a_list_of_vertices)
{
    static const char *const lists[] = {"2,3,4", "{2, 3, 4}", "c(2:4)", "2..4", "4 2-3", "2, …, 4"};
    Spec spec = {0};
    Error error = {0};
    for (int i = 0; i < LENGTH(lists); i++) {
        assert_true(try_graph(&spec, "edges", "3-1-4-5-2", "home", lists[i], &error));
        assert_int_equal(graph_spec(&spec.model)->home[0], 0x15);
    }
    static const char *const faults[][2] = {{"1,9", "no vertex 9"},
                                            {"x<3", "a list of vertices"},
                                            {"3..1", "backwards"},
                                            {"1..5", "every vertex"}};
    for (int i = 0; i < LENGTH(faults); i++) {
        assert_false(try_graph(&spec, "edges", "path(5)", "home", faults[i][0], &error));
        assert_contains(error.message, faults[i][1]);
    }
}

TEST(a_name_leads_back_to_its_vertex)
{
    const Spec spec = graph_spec_of("edges", "7-β-'New York'-x'-'=1+1'-0");
    Model model;
    model_init(&model, &spec.model);
    for (int vertex = 0; vertex < model.states; vertex++) {
        char text[STATE_TEXT_BYTES], plain[STATE_TEXT_BYTES];
        State found = vertex_state(vertex);
        Error error = {0};
        state_text(&spec.model, &found, text, sizeof text);
        assert_true(text_plain(plain, sizeof plain, text, &error));
        assert_true(model_read_state(&model, plain, &found, &error));
        assert_int_equal(found.count[0], vertex);
    }
    assert_string_equal(graph_of(&spec.model)->names.name[1], "β");
}

TEST(a_matrix_and_edges_replace_each_other)
{
    Spec spec = {0};
    Error error = {0};
    assert_true(try_graph(&spec, "matrix", "[0 1; 1 0]", "edges", "path(3)", &error));
    assert_int_equal(graph_of(&spec.model)->chain->size, 3);
    assert_true(try_graph(&spec, "edges", "path(3)", "matrix", "[0 1; 1 0]", &error));
    assert_int_equal(graph_of(&spec.model)->chain->size, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_is_the_same_in_every_language),
        cmocka_unit_test(headings_name_the_states),
        cmocka_unit_test(edges_are_the_same_however_they_are_listed),
        cmocka_unit_test(families_have_their_vertices_and_edges),
        cmocka_unit_test(a_fault_is_named_with_its_place),
        cmocka_unit_test(home_is_a_list_of_vertices),
        cmocka_unit_test(a_name_leads_back_to_its_vertex),
        cmocka_unit_test(a_matrix_and_edges_replace_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
