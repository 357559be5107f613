/* Lessons without a screen: their list, their claims and their handouts. */
#ifndef METASTAB_APP_LESSONS_H
#define METASTAB_APP_LESSONS_H

#include "metastab/app/app.h"
#include "metastab/base/file.h"

#include <stdio.h>

/* NULL past the last. */
const char *lesson_builtin_name(int index);
bool lessons_list(FILE *out, Error *error);
/* Refuses a path for output if its file may be a lesson, even one that does not open. */
bool lesson_check_output(const char *path, Error *error);

/* Plays options->source offline, with a line for each claim and for each caption that does not fit
 * 80×24, and adds the faults to *faults. False if the lesson cannot be opened, or `out` is one of
 * its inputs. */
bool lessons_check(const OutputFile *out, const AppOptions *options, int *faults, Error *error);

/* Refuses to run the open page to its claims, if that is past the limit. */
bool lessons_check_work(const App *app, Error *error);

/* Markdown, with its figures in PNG files beside it; as text within it where `path` is a stream or
 * the build has no figures. It replaces no lesson, and no figure but its own. */
bool lessons_handout(const AppOptions *options, const char *path, bool answers, Error *error);

#endif
