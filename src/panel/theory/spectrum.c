/* The leading eigenvalues as times, in which the slow ones stand out as a cluster. */
#include "figures.h"

#include <stdio.h>

#define CLEAR_DROP 4.0 /* the ratio of two times that sets a cluster apart */

/* The modes above the last clear drop among the first few: k wells give k - 1 of them. */
static int count_slow(const Panel *panel)
{
    const Spectrum *spectrum = &panel->theory->spectrum;
    int slow = 0;
    for (int k = 1; k < spectrum->count; k++)
        if (spectrum->rate[k] > CLEAR_DROP * spectrum->rate[k - 1] *
                                    (k < panel->chain->chain.model.well_count ? 0.5 : 1))
            slow = k;
    return slow;
}

static void draw(const Panel *panel)
{
    const Spectrum *spectrum = &panel->theory->spectrum;
    if (theory_excuse(panel, spectrum->progress, spectrum->reason))
        return;
    Box box = panel->box;
    box_cut_right(&box, 1);
    const Axis y = {floor(-log10(spectrum->rate[spectrum->count - 1]) - 0.3),
                    ceil(-log10(spectrum->rate[0])), SCALE_DECADES, "steps"};
    const Plot plot = plot_open(
        panel->canvas, box, (Axis){1.4, SHOWN_EIGENVALUES + 1.6, SCALE_WHOLE, "k"},
        (Axis){fmin(y.low, y.high - 1) - (y.high - y.low) / 10, y.high, y.scale, y.title});
    const int slow = count_slow(panel);
    for (int i = 0; i < spectrum->count; i++) {
        const double k = i + 2, height = -log10(spectrum->rate[i]);
        plot_bar(&plot, (Series){"log10 relaxation time", EXACT}, k - 0.3, k + 0.3, height,
                 i < slow ? INK_EXACT : INK_MUTED);
    }
    char cluster[32];
    snprintf(cluster, sizeof cluster, "%d slow mode%s", slow, slow == 1 ? "" : "s");
    if (slow)
        plot_guide_x(&plot, slow + 1.5, INK_FAINT, NULL);
    const Span legend[] = {{slow ? cluster : "no slow cluster", INK_EXACT, TEXT_BOLD},
                           {"exact", INK_EXACT, TEXT_PLAIN}};
    panel_legend(panel, legend, LENGTH(legend));
}

static unsigned wants(int view)
{
    (void)view;
    return WANT_SPECTRUM;
}

static void heading(const Panel *panel, Heading *out)
{
    (void)panel;
    snprintf(out->note, sizeof out->note, "1 / (1 − λk)");
}

static KeyFigure key_figure(const Panel *panel)
{
    const bool known =
        !panel->screen->exact_hidden && panel->theory->spectrum.progress == PROGRESS_READY;
    return (KeyFigure){format_count(known ? count_slow(panel) : NAN), "slow modes", EXACT};
}

const PanelType spectrum_panel = {
    .name = "spectrum",
    .title = "spectrum",
    .help = "the relaxation times of the slowest modes",
    .wants = wants,
    .heading = heading,
    .key_figure = key_figure,
    .draw = draw,
};
