/* The graphs that have names, and how each is drawn. Vertices count from 0 here. */
#include "typed.h"

#include <math.h>

static Point on_circle(double turns)
{
    return (Point){-cos(2 * M_PI * turns), sin(2 * M_PI * turns)};
}

/* A ring, whose first vertex is on the left; or, for many, a disc filled as a sunflower is. */
static Point in_clique(int vertex, int size)
{
    enum { LARGEST_RING = 40 };
    if (size <= LARGEST_RING)
        return on_circle((double)vertex / size);
    const Point heading = on_circle(vertex * (3 - sqrt(5)) / 2);
    const double radius = sqrt(1 - (double)vertex / size);
    return (Point){radius * heading.x, radius * heading.y};
}

static double as_many(FamilyMember member)
{
    return member.size;
}

static double barbell_count(FamilyMember member)
{
    return 2.0 * member.size;
}

static bool barbell_joins(FamilyMember member, int lower, int higher)
{
    return (lower < member.size) == (higher < member.size) || higher == lower + 1;
}

static Point barbell_place(FamilyMember member, int vertex)
{
    const bool right = vertex >= member.size;
    const int from_bridge = right ? vertex - member.size : member.size - 1 - vertex;
    const Point point = in_clique(from_bridge, member.size);
    return (Point){(right ? 1 : -1) * (point.x + 1.6), point.y};
}

static bool path_joins(FamilyMember member, int lower, int higher)
{
    (void)member;
    return higher == lower + 1;
}

static Point path_place(FamilyMember member, int vertex)
{
    (void)member;
    return (Point){vertex, 0};
}

static bool cycle_joins(FamilyMember member, int lower, int higher)
{
    return higher == lower + 1 || higher - lower == member.size - 1;
}

static Point cycle_place(FamilyMember member, int vertex)
{
    return on_circle((vertex + 0.5) / member.size - 0.25);
}

static bool complete_joins(FamilyMember member, int lower, int higher)
{
    (void)member;
    return lower != higher;
}

static Point complete_place(FamilyMember member, int vertex)
{
    return in_clique(vertex, member.size);
}

static double hypercube_count(FamilyMember member)
{
    return exp2(member.size);
}

static bool hypercube_joins(FamilyMember member, int lower, int higher)
{
    (void)member;
    const int differing = lower ^ higher;
    return !(differing & (differing - 1));
}

/* Each bit has a direction and a length of its own. The last parts two smaller cubes. */
static Point hypercube_place(FamilyMember member, int vertex)
{
    const int inner = member.size - 1;
    Point point = {0, 0};
    double width = 0.5;
    for (int bit = 0; bit < inner; bit++) {
        const double length = 1 / (1 + 0.25 * fmax(bit - 1, 0) + (bit == 2) * 0.6);
        const double angle = bit < 2 ? M_PI_2 * bit : M_PI * fmod(0.22 + 0.382 * (bit - 2), 1);
        width += length * fabs(cos(angle));
        point.x += (vertex >> bit & 1) * length * cos(angle);
        point.y += (vertex >> bit & 1) * length * sin(angle);
    }
    return (vertex >> inner) ? (Point){point.x + width, point.y + 0.62} : point;
}

static double grid_count(FamilyMember member)
{
    return (double)member.size * (member.other ? member.other : member.size);
}

static bool grid_joins(FamilyMember member, int lower, int higher)
{
    return higher == lower + member.size || (higher == lower + 1 && higher % member.size);
}

static Point grid_place(FamilyMember member, int vertex)
{
    const int row = vertex / member.size;
    return (Point){vertex % member.size, -row};
}

static int branches(FamilyMember member)
{
    return member.other ? member.other : 2;
}

static double tree_count(FamilyMember member)
{
    const int b = branches(member);
    return b == 1 ? member.size + 1.0 : round((pow(b, member.size + 1.0) - 1) / (b - 1));
}

static bool tree_joins(FamilyMember member, int lower, int higher)
{
    const int first_child = lower * branches(member) + 1;
    return higher >= first_child && higher < first_child + branches(member);
}

static Point tree_place(FamilyMember member, int vertex)
{
    int depth = 0, abreast = 1;
    for (; vertex >= abreast; abreast *= branches(member), depth++)
        vertex -= abreast;
    return (Point){(vertex + 0.5) / abreast * 3 * member.size, -depth};
}

// clang-format off
const Family families[FAMILY_COUNT] = {
    {"barbell", "barbell(12), two cliques of 12", "k", 1, 48, MAX_VERTICES / 2, false,
     barbell_count, barbell_joins, barbell_place},
    {"path", "path(20), of 20 vertices", "n", 2, 96, MAX_VERTICES, false,
     as_many, path_joins, path_place},
    {"cycle", "cycle(20), of 20 vertices", "n", 3, 96, MAX_VERTICES, false,
     as_many, cycle_joins, cycle_place},
    {"complete", "complete(12), one clique of 12", "n", 2, 48, MAX_VERTICES, false,
     as_many, complete_joins, complete_place},
    {"hypercube", "hypercube(4), in 4 dimensions", "d", 1, 10, 10, false,
     hypercube_count, hypercube_joins, hypercube_place},
    {"grid", "grid(8), or grid(4,12) for 4 rows of 12", "side", 2, 24, MAX_VERTICES, true,
     grid_count, grid_joins, grid_place},
    {"tree", "tree(4), binary and 4 deep, or tree(3,4) for 3 branches", "depth", 1, 9, 9, true,
     tree_count, tree_joins, tree_place},
};
// clang-format on
