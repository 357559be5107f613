/* Finding a lesson, and setting its pages up. */
#include "metastab/lesson/lesson.h"

#include "metastab/core/ensemble.h"
#include "metastab/draw/embedded.h"

#include "lesson_slips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

extern const EmbeddedFile embedded_lessons[];

enum { MAX_BUILT_IN = 64 };
#define MOST_CLAIMED_STEPS 1e11 /* of all walkers: a few minutes of one core */

const char *lesson_builtin_name(int index)
{
    for (const EmbeddedFile *file = embedded_lessons; file->name; file++)
        if (index-- == 0)
            return file->name;
    return NULL;
}

static bool names_file(const char *source)
{
    struct stat status;
    return strpbrk(source, "./") || (stat(source, &status) == 0 && !S_ISDIR(status.st_mode));
}

Lesson *lesson_built_in(int index, Error *error)
{
    Lesson *lesson =
        lesson_parse(embedded_lessons[index].name, embedded_lessons[index].text, error);
    if (lesson)
        lesson->built_in = index;
    return lesson;
}

static Lesson *find_built_in(const char *word, Error *error)
{
    const char *names[MAX_BUILT_IN];
    int count = 0;
    while (count < MAX_BUILT_IN && (names[count] = lesson_builtin_name(count)))
        count++;
    const int index = *word && !word[strspn(word, "0123456789")]
                          ? word_index(word, count, "lesson", error)
                          : text_choose(word, names, count, "lesson or file", error);
    return index < 0 ? NULL : lesson_built_in(index, error);
}

static Lesson *read_file(const char *path, const char *role, Error *error)
{
    char *text = file_read(path, role, error);
    Lesson *lesson = text ? lesson_parse(path, text, error) : NULL;
    free(text);
    return lesson;
}

int lesson_count_pages(const char *path)
{
    Lesson *lesson = read_file(path, NULL, &(Error){0});
    const int pages = lesson && !lesson->bare ? lesson->page_count : 0;
    lesson_free(lesson);
    return pages;
}

bool lesson_check_output(const char *path, Error *error)
{
    struct stat status;
    if (!path || file_is_stream(path) || stat(path, &status) != 0)
        return true;
    char *text = file_read(path, NULL, error);
    if (!text)
        return error_refuse(
            error,
            "'%.200s' does not read as text, and may be a lesson; give the output another name",
            path);
    const char *line = text;
    while (*line && !lesson_resembles_set_up(line))
        line = next_line(line);
    const bool lesson = *line;
    free(text);
    return !lesson ||
           error_refuse(error, "'%.200s' is a lesson; give the output another name", path);
}

/* A few walkers take as long as a block of them. Work is counted in the cheapest chain's moves. */
static Steps most_work(const Scene *scene)
{
    double cheapest = INFINITY;
    for (int i = 0; i < scene->chain_count; i++) {
        Chain chain;
        chain_sketch(&chain, scene_spec(scene, i));
        cheapest = fmin(cheapest, (double)chain.cost);
    }
    return (Steps)(MOST_CLAIMED_STEPS / cheapest / fmax(scene_walkers(scene), BLOCK_LANES));
}

bool lesson_check_work(const Lesson *lesson, int page, Error *error)
{
    const LessonPage *checked = &lesson->page[page];
    return !checked->endless_line ||
           error_refuse(error, "%.200s:%d: the claim " ENDLESS_FORMAT, lesson->source.text,
                        checked->endless_line, (double)checked->most_work);
}

static bool rehearse(Lesson *lesson, Language language, Error *error)
{
    Cues cues;
    Edit edit = {.language = language, .origin = FROM_FILE, .context = &cues};
    if (!scene_init(&edit.scene, error))
        return false;
    for (int i = 0; i < lesson->page_count; i++) {
        if (!lesson_turn(lesson, i, &edit, error))
            return false;
        lesson->page[i].role = cues.role;
        lesson->page[i].most_work = cues.claim_count ? most_work(&edit.scene) : 0;
        for (int j = 0; j < cues.claim_count; j++)
            if (cues.claim[j].after > lesson->page[i].most_work)
                lesson->page[i].endless_line = cues.claim[j].line;
    }
    return true;
}

Lesson *lesson_load(const char *source, const Settings *overrides, Language language, Error *error)
{
    Lesson *lesson =
        names_file(source) ? read_file(source, LESSON_ROLE, error) : find_built_in(source, error);
    if (lesson && overrides)
        lesson->overrides = *overrides;
    if (!lesson || rehearse(lesson, language, error))
        return lesson;
    lesson_free(lesson);
    return NULL;
}

bool lesson_turn(const Lesson *lesson, int page, Edit *edit, Error *error)
{
    const LessonPage *turned = &lesson->page[page];
    if (turned->fresh)
        scene_clear(&edit->scene);
    edit->scene.page = page;
    edit->request = turned->fresh ? REQUEST_STOP : REQUEST_NONE;
    *(Cues *)edit->context = (Cues){0};
    if (!edit_script(edit, lesson->source.text, turned->line, turned->commands, error))
        return false;
    return !turned->fresh ||
           (scene_override(&edit->scene, &lesson->overrides, error) && edit_finish(edit, error)) ||
           error_prefix(error, "%.200s:%d: with the command line's settings: ", lesson->source.text,
                        turned->line);
}

static int last_fresh(const Lesson *lesson, int page)
{
    while (!lesson->page[page].fresh)
        page--;
    return page;
}

bool lesson_set_up(const Lesson *lesson, int page, Edit *edit, Error *error)
{
    for (int i = last_fresh(lesson, page); i <= page; i++)
        if (!lesson_turn(lesson, i, edit, error))
            return false;
    if (edit->request == REQUEST_NONE)
        edit->request = REQUEST_STOP;
    return true;
}

static const char *past_blank_lines(const LessonPage *page)
{
    return page->commands + strspn(page->commands, "\n");
}

bool lesson_same_set_up(const Lesson *a, int page_a, const Lesson *b, int page_b)
{
    const int depth = page_a - last_fresh(a, page_a);
    bool same = depth == page_b - last_fresh(b, page_b);
    for (int i = 0; same && i <= depth; i++)
        same =
            !strcmp(past_blank_lines(&a->page[page_a - i]), past_blank_lines(&b->page[page_b - i]));
    return same;
}

int lesson_page_at(const Lesson *lesson, int scene, int stage)
{
    int page = lesson->page_count - 1;
    while (page > 0 && (lesson->page[page].scene > scene ||
                        (lesson->page[page].scene == scene && lesson->page[page].stage > stage)))
        page--;
    return page;
}

char *lesson_cited(char *const *definitions, const char *words)
{
    TextBuffer cited;
    text_open(&cited);
    for (int pass = 0; pass < 2; pass++) /* a footnote may cite a link */
        for (char *const *definition = definitions; *definition; definition++) {
            char *label = slice_copy(markdown_label(*definition));
            fflush(cited.stream);
            if (strcasestr(pass == 0 ? words : cited.bytes, label) && !strstr(words, *definition) &&
                !strstr(cited.bytes, *definition))
                fprintf(cited.stream, "\n%s\n", *definition);
            free(label);
        }
    return text_close(&cited);
}

void lesson_write(FILE *out, const Scene *scene, const LessonPage *page)
{
    const char *caption = page ? page->caption.source : "", *notes = page ? page->notes.source : "";
    TextBuffer buffer;
    FILE *saved = text_open(&buffer);
    /* The comment tells the file from one that lesson_upgrade must mend. */
    fprintf(saved, "# %s\n\n```metastab\n%s",
            page && *page->heading.plain ? page->heading.source : "Saved scene",
            *caption || *notes ? "# saved with its words as they were typed\n" : "");
    scene_write(saved, scene);
    fputs("```\n", saved);
    if (*caption)
        fprintf(saved, "\n%s\n", caption);
    if (*notes)
        fprintf(saved, "\n%s\n", notes);
    char *text = text_close(&buffer), *cited = page ? lesson_cited(page->definitions, text) : NULL;
    fprintf(out, "%s%s", text, cited ? cited : "");
    free(text);
    free(cited);
}

bool lessons_list(FILE *out, Error *error)
{
    for (int i = 0; lesson_builtin_name(i); i++) {
        Lesson *lesson = lesson_built_in(i, error);
        if (!lesson)
            return false;
        fprintf(out, "%2d  %-16s %s\n", i + 1, lesson->source.text, lesson->title.plain);
        lesson_free(lesson);
    }
    return true;
}
