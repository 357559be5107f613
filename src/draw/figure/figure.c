#include "metastab/draw/figure.h"

#include "metastab/base/file.h"
#include "metastab/base/text.h"

#include <string.h>

FigureFormat figure_format(const char *path)
{
    static const char *const endings[] = {
        [FIGURE_PNG] = ".png", [FIGURE_SVG] = ".svg", [FIGURE_PDF] = ".pdf"};
    const char *ending = strrchr(path, '.');
    return ending ? (FigureFormat)text_find(ending, endings, LENGTH(endings)) : FIGURE_NONE;
}

bool figure_is_named(const char *path)
{
    return figure_format(path) != FIGURE_NONE;
}

bool figure_check(const char *path, Error *error)
{
    if (!figure_is_named(path))
        return error_refuse(error, "a figure's name ends in .png, .svg or .pdf, unlike '%s'", path);
#ifdef HAVE_CAIRO
    return file_check(path, error);
#else
    return error_fail(error, "figures need Cairo, and this metastab was built without it; install "
                             "libcairo2-dev (cairo-devel, cairo) and build again");
#endif
}

#ifndef HAVE_CAIRO /* the real one is in figure_encode.c */
bool figure_write(const Figure *figure __attribute__((unused)), const char *path, Error *error)
{
    return figure_check(path, error);
}
#endif
