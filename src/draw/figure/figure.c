#include "metastab/draw/figure.h"

#include "metastab/base/file.h"
#include "metastab/base/text.h"

#include <string.h>

static int format_of(const char *path)
{
    static const char *const endings[] = {
        [FIGURE_PNG] = ".png", [FIGURE_SVG] = ".svg", [FIGURE_PDF] = ".pdf"};
    const char *ending = strrchr(path, '.');
    return ending ? text_find(ending, endings, LENGTH(endings)) : -1;
}

bool figure_is_named(const char *path)
{
    return format_of(path) >= 0;
}

/* Without a figure, it stops short of writing. */
static bool attempt(const Figure *figure, const char *path, Error *error)
{
    const int format = format_of(path);
    if (format < 0)
        return error_refuse(error, "a figure's name ends in .png, .svg or .pdf, unlike '%s'", path);
#ifdef HAVE_CAIRO
    OutputFile file;
    if (!file_begin(&file, path, error))
        return false;
    if (figure && figure_encode(figure, (FigureFormat)format, file.stream, error))
        return file_commit(&file, error);
    file_abandon(&file);
    return !figure;
#else
    (void)figure;
    return error_fail(error, "figures need Cairo, and this metastab was built without it; install "
                             "libcairo2-dev (cairo-devel, cairo) and build again");
#endif
}

bool figure_check(const char *path, Error *error)
{
    return attempt(NULL, path, error);
}

bool figure_write(const Figure *figure, const char *path, Error *error)
{
    return attempt(figure, path, error);
}
