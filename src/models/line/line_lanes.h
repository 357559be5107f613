/* What the moves on a line share. */
#ifndef METASTAB_MODELS_LINE_LINE_LANES_H
#define METASTAB_MODELS_LINE_LINE_LANES_H

#include "line.h"
#include "schemes/scheme_lanes.h"

INLINE const LineConstants *line_constants(Form form)
{
    return (const LineConstants *)form.constants->own;
}

/* On the model's order_scale. */
INLINE IntLanes line_tick(Form form, Lanes order)
{
    const LineConstants *line = line_constants(form);
    return whole_part_within((order - line->first_tick) * line->ticks_per_unit, line->last_tick);
}

/* There are no more wells than `size`, and any further cores are empty. */
INLINE IntLanes line_core_at(Form form, const Replica *replica)
{
    IntLanes core = splat_int(0);
    EACH (i, form.size)
        core = pick_int(less(replica->real[0], splat(line_constants(form)->core_low[i])) |
                            less(splat(line_constants(form)->core_high[i]), replica->real[0]),
                        core, splat_int(i + 1));
    return core;
}

/* To reach any other core, a walker must come to the near edge of a neighbour's. */
INLINE void line_other_cores(Form form, IntLanes last, CoreEdges *edges)
{
    edges->real[0] = look_up(line_constants(form)->left_neighbour, form.size + 1, last);
    edges->real[1] = look_up(line_constants(form)->right_neighbour, form.size + 1, last);
}

INLINE IntLanes line_within(Form form, const Replica *replica, const CoreEdges *edges)
{
    (void)form;
    return (IntLanes) ~(bits_of(edges->real[0] - replica->real[0]) &
                        bits_of(replica->real[0] - edges->real[1]));
}

INLINE Mask line_in_home(Form form, Lanes x)
{
    const LineConstants *line = line_constants(form);
    Mask home = less(x, splat(line->home_edge[0]));
    for (int i = 1; __builtin_expect(i < line->home_edges, 0); i++)
        home ^= less(x, splat(line->home_edge[i]));
    return home;
}

INLINE Mask line_at_home(Form form, const Replica *replica)
{
    return line_in_home(form, replica->real[0]);
}

/* Where x lies between the walls, and the restriction admits it. It admits no NaN. */
INLINE Mask line_admits(Form form, Lanes x)
{
    const LineConstants *line = line_constants(form);
    const Mask inside = ~less(x, splat(line->low_wall)) & less(x, splat(line->high_wall));
    return __builtin_expect(line->kept_home, 0) ? inside & line_in_home(form, x) : inside;
}

#define LINE_OPS(move_)                                                                            \
    {                                                                                              \
        .move = (move_), line_other_cores, line_within, line_core_at, line_at_home                 \
    }

/* `log_ratio` is the whole Metropolis ratio. */
INLINE Mask line_decide(Form form, Replica *replica, Proposal proposal, Lanes log_ratio, int at,
                        Mask possible)
{
    return decide(form, replica, proposal, log_ratio, at,
                  possible & line_admits(form, proposal.real[0]));
}

#endif
