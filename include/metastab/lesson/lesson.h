/* A lesson is Markdown. A heading starts a scene and a rule turns its page; on a page, prose is the
 * caption, a metastab block sets it up and a block quote is the speaker's note. */
#ifndef METASTAB_LESSON_LESSON_H
#define METASTAB_LESSON_LESSON_H

#include "metastab/base/file.h"
#include "metastab/base/path.h"
#include "metastab/lesson/claim.h"
#include "metastab/scene/command.h"

#define ENDLESS_FORMAT "takes too long: the limit for these walkers is after %.2g"
#define LESSON_ROLE "lesson" /* of its file, among the inputs */

enum { MAX_PAGES = 1000, MAX_CLAIMS = 16, NOT_BUILT_IN = -1 };

typedef enum { ROLE_PLAIN, ROLE_QUESTION, ROLE_ANSWER } PageRole;

/* What a page says besides its scene, and the context of any edit FROM_FILE. */
typedef struct {
    PageRole role;
    int claim_count;
    Claim claim[MAX_CLAIMS];
} Cues;
extern const Command cue_commands[];

typedef struct {
    char *plain, *source; /* as text for the screen, and as the Markdown that was typed */
} Prose;

typedef struct {
    int line;
    int scene, stage; /* from 0 */
    bool fresh;       /* it begins from the defaults, and not from the page before */
    PageRole role;
    Steps most_work;  /* that a claim may state */
    int endless_line; /* of one that states more, or 0 */
    Prose heading, caption, notes;
    char *commands;           /* laid out so that it begins at `line` */
    char *const *definitions; /* the lesson's */
} LessonPage;

/* Something that looks as if it belonged to a scene, and is left out. */
typedef struct {
    int line;
    const char *text;
} Remark;

typedef struct {
    FilePath source; /* a built-in name, or a path */
    int built_in;    /* its index, or NOT_BUILT_IN */
    bool bare;       /* a file of commands, with no Markdown */
    Prose title, summary, notes;
    char *front_matter;
    char **definitions; /* of links and footnotes, up to a NULL */
    Remark *remarks;    /* up to one of line 0 */
    Settings overrides; /* from the command line, for each fresh page */
    int page_count, scene_count;
    LessonPage page[MAX_PAGES];
} Lesson;

/* The text, with the TeX of any scene that version 0.1.0 saved as it was first typed; free it. */
char *lesson_upgrade(const char *text);
/* Splits the text into pages, and runs nothing. NULL on an error. */
Lesson *lesson_parse(const char *source, const char *text, Error *error);
/* NULL past the last. */
const char *lesson_builtin_name(int index);
Lesson *lesson_built_in(int index, Error *error);
bool lessons_list(FILE *out, Error *error);
/* A file, or a built-in lesson by name or number, with every page tried once; NULL on an error.
 * `overrides` may be NULL. */
Lesson *lesson_load(const char *source, const Settings *overrides, Language language, Error *error);
/* Its pages, if the file is a lesson or a saved scene in Markdown, and otherwise 0. */
int lesson_count_pages(const char *path);
/* Refuses a path for output if its file may be a lesson, even one that does not open. */
bool lesson_check_output(const char *path, Error *error);
void lesson_free(Lesson *lesson);

/* Refuses a page whose claims are too much work for a handout or a figure. */
bool lesson_check_work(const Lesson *lesson, int page, Error *error);

/* Runs one page's commands on whatever the edit holds. */
bool lesson_turn(const Lesson *lesson, int page, Edit *edit, Error *error);
/* Sets a page up as it was written, from the last fresh one. */
bool lesson_set_up(const Lesson *lesson, int page, Edit *edit, Error *error);
/* Whether the two would set their pages up alike. */
bool lesson_same_set_up(const Lesson *a, int page_a, const Lesson *b, int page_b);
/* The page of a scene's stage, or the nearest before it. */
int lesson_page_at(const Lesson *lesson, int scene, int stage);

/* The definitions that the words cite and lack, each with a blank line before it; free it. */
char *lesson_cited(char *const *definitions, const char *words);
/* The scene as a lesson of one page. `page` lends its words, and may be NULL. */
void lesson_write(FILE *out, const Scene *scene, const LessonPage *page);

#endif
