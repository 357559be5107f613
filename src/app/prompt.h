/* The line that the user types a command on. */
#ifndef METASTAB_APP_PROMPT_H
#define METASTAB_APP_PROMPT_H

#include "metastab/scene/session.h"

enum { MAX_OFFERS = 128, OFFER_BYTES = 256, PROMPT_MEMORY = 100 };

/* The ways to finish the word before the cursor. */
typedef struct {
    size_t begin; /* where that word begins in the line */
    int count;
    Entry entry[MAX_OFFERS];
    char word[MAX_OFFERS][OFFER_BYTES];
    const char *whole;        /* if not NULL, the first word is an excerpt of this */
    char sequel[OFFER_BYTES]; /* the statements that go with that, after the cursor */
} Offers;

/* The text setting in whose value the cursor stands, with where that begins; or NO_SETTING. */
SettingId typed_text_setting(const char *line, size_t cursor, Language language,
                             const char **value);
void offers_find(Offers *offers, const char *line, size_t cursor, const Session *session);

typedef struct {
    const Session *session; /* whose commands and views it offers */
    bool open;
    char *text; /* NULL until it is first opened */
    size_t cursor;
    Offers offers;
    int picked; /* the offer that Tab has put in, or -1 */
    int memory_count, recalled;
    char *memory[PROMPT_MEMORY]; /* oldest first */
    char *draft;                 /* what was typed before Up */
} LineEditor;

void prompt_open(LineEditor *prompt, const char *text);
/* True when Enter has closed it on a line to run. */
bool prompt_key(LineEditor *prompt, const char *key);
/* Several lines become statements of one, but within a text setting's value. False if they do not
 * fit. */
bool prompt_paste(LineEditor *prompt, const char *text);
void prompt_free(LineEditor *prompt);

#endif
