#include "metastab/draw/grid.h"

#include <utf8proc.h>

static const struct {
    const uint32_t *codes;
    char likeness;
} likenesses[] = {
    {U"─–—−┈╌┄‑", '-'},
    {U"━═≡", '='},
    {U"│┃▌▐▍▎‖", '|'},
    {U"┊┆╎", ':'},
    {U"╭╮╰╯┏┓┗┛┌┐└┘├┤┬┴┼", '+'},
    {U"█▇▆▅▓▊▉▋▛▜▙▟■≠", '#'},
    {U"▄▃▖▗·░…", '.'},
    {U"▁▂", '_'},
    {U"▘▝╵¯‘’′´", '\''},
    {U"▀“”", '"'},
    {U"▏", ' '},
    {U"▞╱", '/'},
    {U"▚╲", '\\'},
    {U"▒•◆★", '*'},
    {U"●", '@'},
    {U"○°", 'o'},
    {U"▲↑", '^'},
    {U"▼↓✓√", 'v'},
    {U"→▶▸›»≥⇒", '>'},
    {U"←◀◂‹«≤", '<'},
    {U"↔⇄≈∼±", '~'},
    {U"×✗", 'x'},
    {U"∞", '8'},
    {U"½", 'h'},
    {U"α", 'a'},
    {U"β", 'b'},
    {U"δ", 'd'},
    {U"Δ", 'D'},
    {U"λ", 'l'},
    {U"μ", 'm'},
    {U"π", 'p'},
    {U"ρ", 'r'},
    {U"σ", 's'},
    {U"Σ", 'S'},
    {U"τ", 't'},
    {U"Φ", 'F'},
};

uint32_t ascii_likeness(uint32_t code)
{
    if (code < 127)
        return code;
    for (int i = 0; i < LENGTH(likenesses); i++)
        for (const uint32_t *known = likenesses[i].codes; *known; known++)
            if (*known == code)
                return (uint32_t)likenesses[i].likeness;
    utf8proc_int32_t parts[1] = {0};
    const utf8proc_ssize_t count =
        utf8proc_decompose_char((utf8proc_int32_t)code, parts, LENGTH(parts),
                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK, NULL);
    return count == 1 && parts[0] >= ' ' && parts[0] < 127 ? (uint32_t)parts[0] : '?';
}
