/* The spins as a grid. The chain knows only their counts, so each site has a fixed rank in a
 * shuffle, and the colours take the ranks in turn. */
#include "panels.h"

#include <stdio.h>

enum { MOST_SITES = 8000 };

typedef struct {
    int sites, across;
    double width; /* of a site, which is square */
} Lattice;

static Lattice lattice_for(int n, Box box, double least_width)
{
    for (int width = (int)fmin(box.width, CELL_ASPECT * box.height); width >= least_width;
         width--) {
        const int across = (int)box.width / width, down = (int)(CELL_ASPECT * box.height) / width;
        if ((least_width == 1 || width % 2 == 0) && across * down >= n && n <= MOST_SITES)
            return (Lattice){n, int_min(across, (int)ceil(sqrt(n * (double)across / down))), width};
    }
    const int across = (int)(box.width / least_width);
    const int down = int_min((int)(CELL_ASPECT * box.height / least_width), MOST_SITES / across);
    return (Lattice){across * down, across, least_width};
}

static void shuffle(uint16_t *rank, int count)
{
    uint64_t noise = 1;
    for (int i = 0; i < count; i++) {
        noise = noise * 6364136223846793005U + 1442695040888963407U;
        const int other = (int)((noise >> 33) % (uint64_t)(i + 1));
        rank[i] = other == i ? 0 : rank[other];
        rank[other] = (uint16_t)i;
    }
}

static void draw_site(const Panel *panel, Box box, int colour)
{
    Canvas *canvas = panel->canvas;
    const Ink ink = ink_well(spin_colour(colour));
    const char *name = spin_name(&panel->chain->chain.model, colour);
    if (canvas->is.colourless || canvas->is.ascii) {
        canvas_text(canvas, (Spot){box.x + box.width / 2, floor(box.y + box.height / 2)}, ink,
                    TEXT_CENTRE | TEXT_BOLD, "%s", name);
        return;
    }
    const double gap = canvas->is.smooth ? 0.1 * box.width : box.width >= 4;
    canvas_fill(canvas, (Box){box.x, box.y, box.width - gap, box.height - gap / CELL_ASPECT}, ink);
    if (box.width >= 6)
        canvas_text(canvas,
                    (Spot){box.x + (box.width - gap) / 2, floor(box.y + (box.height - 0.6) / 2)},
                    ink, TEXT_CENTRE | TEXT_BOLD | TEXT_INVERSE, "%s", name);
}

static void draw_legend(const Panel *panel, const State *state)
{
    const Model *model = &panel->chain->chain.model;
    char texts[MAX_COLOURS][64];
    Span spans[MAX_COLOURS + 1];
    for (int k = 0; k < model->spec.q; k++) {
        snprintf(texts[k], sizeof texts[k], "%s: %-*s", spin_name(model, k),
                 text_columns(format_count(model->spec.n).text),
                 format_count(state->count[k]).text);
        spans[k] = (Span){texts[k], ink_well(spin_colour(k)), TEXT_BOLD};
        canvas_record(panel->canvas, (Series){"count", SIMULATED}, k + 1, state->count[k], NAN);
    }
    spans[model->spec.q] = (Span){"simulated", INK_MUTED, TEXT_PLAIN};
    panel_legend(panel, spans, model->spec.q + 1);
}

static Lattice lattice_of(const Panel *panel)
{
    return lattice_for(panel->chain->chain.model.spec.n, box_inset(panel->box, 1, 0),
                       panel->canvas->is.colourless || panel->canvas->is.ascii ? 2 : 1);
}

static void draw(const Panel *panel)
{
    const ModelSpec *spec = &panel->chain->chain.model.spec;
    const State *state = &panel->chain->walker[0].state;
    const Lattice lattice = lattice_of(panel);
    const int down = (lattice.sites + lattice.across - 1) / lattice.across;
    const double height = lattice.width / CELL_ASPECT;
    const Box box = panel->box;
    const Spot corner = {box.x + ceil((box.width - lattice.across * lattice.width) / 2),
                         box.y + floor((box.height - down * height) / 2)};
    uint16_t rank[MOST_SITES];
    shuffle(rank, lattice.sites);
    for (int site = 0; site < lattice.sites; site++) {
        int spin = (int)((rank[site] + 0.5) * spec->n / lattice.sites), colour = 0;
        while (colour + 1 < spec->q && spin >= state->count[colour])
            spin -= state->count[colour++];
        const int row = site / lattice.across, column = site % lattice.across;
        draw_site(panel,
                  (Box){corner.x + column * lattice.width, corner.y + row * height, lattice.width,
                        height},
                  colour);
    }
    draw_legend(panel, state);
}

static void heading(const Panel *panel, Heading *out)
{
    const Chain *chain = &panel->chain->chain;
    if (chain->model.type->space != SPACE_COUNTS)
        return;
    if (lattice_of(panel).sites < chain->model.spec.n)
        snprintf(out->note, sizeof out->note, "a sample");
    if (chain->ladder.count > 1)
        text_append(out->note, sizeof out->note, "%sat t=%.2f", out->note[0] ? ", " : "",
                    chain->ladder.level[panel->chain->walker[0].level].t);
}

static const char *unsuited(const Spec *spec, int view)
{
    (void)view;
    return spec_uses(spec, SETTING_N) ? NULL : "This model has no spins. Potts and Ising have.";
}

const PanelType spins_panel = {
    .name = "spins",
    .title = "spins",
    .help = "one walker's spins, as coloured cells",
    .unsuited = unsuited,
    .heading = heading,
    .key_figure = switches_figure,
    .draw = draw,
};
