/* Comparisons are taken apart here, since a formula would read a < b < c as (a < b) < c. */
#include "metastab/lesson/claim.h"

#include "metastab/base/script.h"
#include "metastab/expression/formula.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_"
enum { MAX_FIGURES = 26 };

static const char *const mathematics[] = {"ln",  "log10", "log2", "exp", "sqrt",
                                          "abs", "min",   "max",  "pi",  "e"};

typedef struct {
    ClaimSubject subject;
    const Snapshot *snapshot; /* NULL to check the form alone */
    bool failed;
    char *figures;
    size_t size;
    int count;
    char name[MAX_FIGURES][4];
    Variable variable[MAX_FIGURES];
} Judge;

/* Cuts what stands between a pair of brackets off the front, if they are there. */
static bool take_bracket(const char **at, const char *brackets, char *out, size_t size,
                         Error *error)
{
    if (**at != brackets[0])
        return true;
    const char *close = strchr(*at, brackets[1]);
    if (!close)
        return error_refuse(error, "a '%c' is missing in the claim", brackets[1]);
    snprintf(out, size, "%.*s", (int)(close - *at - 1), *at + 1);
    *at = close + 1;
    return true;
}

static void list_figure(const Judge *judge, const char *written, int length, double value)
{
    char entry[2 * CLAIM_BYTES];
    snprintf(entry, sizeof entry, "%.*s = %.4g", length, written, value);
    const char *listed = strstr(judge->figures, entry);
    if (!listed || (listed != judge->figures && listed[-1] != ' '))
        text_append(judge->figures, judge->size, "%s%s", *judge->figures ? ", " : "", entry);
}

/* NAME(ARGUMENT)[CHAIN] becomes a variable. */
static bool take_figure(Judge *judge, const char *name, const char **at, Error *error)
{
    const char *begin = *at - strlen(name);
    char argument[40] = "", chain[8] = "";
    ClaimSubject subject = judge->subject;
    subject.argument = argument;
    if (!take_bracket(at, "[]", chain, sizeof chain, error) ||
        !take_bracket(at, "()", argument, sizeof argument, error) ||
        !take_bracket(at, "[]", chain, sizeof chain, error))
        return false;
    const int chains = subject.scene->chain_count;
    if (*chain && (subject.chain_index = word_index(chain, chains, "chain", error)) < 0)
        return false;
    if (subject.chain_index >= chains)
        return error_refuse(error, "its chain has been dropped");
    if (judge->count == MAX_FIGURES)
        return error_refuse(error, "a claim is limited to %d figures", MAX_FIGURES);
    subject.chain = judge->snapshot ? &judge->snapshot->chain[subject.chain_index] : NULL;
    double value = 0;
    if (!claim_figure(name, &subject, &value, error))
        return false;
    char *variable = judge->name[judge->count];
    snprintf(variable, sizeof judge->name[0], "v%c", 'a' + judge->count);
    judge->variable[judge->count++] = (Variable){variable, value};
    if (judge->figures)
        list_figure(judge, begin, (int)(*at - begin), value);
    return !isnan(value) || error_refuse(error, "%s has no value here", name);
}

static bool evaluate(Judge *judge, const char *begin, const char *end, double *value, Error *error)
{
    char side[CLAIM_BYTES], formula[2 * CLAIM_BYTES] = "";
    snprintf(side, sizeof side, "%.*s", (int)(end - begin), begin);
    if (!side[strspn(side, " ")])
        return error_refuse(error, "a comparison lacks a side; write as in: switches > 10");
    judge->count = 0;
    for (const char *at = side; *at;) {
        const size_t length = strspn(at, NAME_LETTERS);
        char word[CLAIM_BYTES];
        snprintf(word, sizeof word, "%.*s", length ? (int)length : 1, at);
        at += strlen(word);
        const bool figure =
            isalpha((unsigned char)*word) && text_find(word, mathematics, LENGTH(mathematics)) < 0;
        if (figure && !take_figure(judge, word, &at, error))
            return false;
        text_append(formula, sizeof formula, "%s", figure ? judge->name[judge->count - 1] : word);
    }
    /* Without the chains the figures are unknown, so the formula is parsed but not worked out. */
    char guarded[sizeof formula + 8];
    snprintf(guarded, sizeof guarded, "0?(%s):0", formula);
    return formula_value(judge->snapshot ? formula : guarded,
                         (Scope){judge->variable, judge->count}, value, error) ||
           (!judge->snapshot && error_refuse(error, "'%.80s' is not a formula", side));
}

static bool compare(const char *signs, size_t length, double left, double right)
{
    if (*signs == '!')
        return left != right;
    return memchr(signs, left < right ? '<' : left > right ? '>' : '=', length);
}

/* One side alone holds if it is not 0, as a verdict does. */
static bool judge_comparisons(Judge *judge, const char *text, Error *error)
{
    const char *signs = text + strcspn(text, "<>=!");
    double left = 0, right = 0;
    if (!evaluate(judge, text, signs, &left, error))
        return false;
    judge->failed |= !*signs && left == 0;
    while (*signs) {
        const size_t length = 1 + (signs[1] == '=');
        const char *next = signs + length + strcspn(signs + length, "<>=!");
        if (!evaluate(judge, signs + length, next, &right, error))
            return false;
        judge->failed |= !compare(signs, length, left, right);
        left = right;
        signs = next;
    }
    return true;
}

static bool judge_all(Judge *judge, const Claim *claim, Error *error)
{
    char text[CLAIM_BYTES];
    memcpy(text, claim->text, sizeof text);
    judge->subject.chain_index = claim->chain;
    for (char *part = text, *next; part; part = next) {
        next = strstr(part, " and ");
        if (next) {
            *next = '\0';
            next += strlen(" and ");
        }
        if (!judge_comparisons(judge, part, error))
            return false;
    }
    return true;
}

static void spell_signs(char *out, size_t size, const char *text)
{
    *out = '\0';
    while (*text)
        if (!strncmp(text, "≤", 3) || !strncmp(text, "≥", 3)) {
            text_append(out, size, "%s", !strncmp(text, "≤", 3) ? "<=" : ">=");
            text += 3;
        } else {
            text_append(out, size, "%c", tolower((unsigned char)*text++));
        }
}

bool claim_read(Claim *claim, const char *text, const Scene *scene, Error *error)
{
    if (strlen(text) >= CLAIM_BYTES)
        return error_refuse(error, "a claim is limited to %d characters", CLAIM_BYTES - 1);
    spell_signs(claim->text, sizeof claim->text, text);
    claim->chain = scene->current;
    char *after = strstr(claim->text, " after ");
    double work = 0;
    if (after) {
        *after = '\0';
        if (!formula_value(after + strlen(" after "), NO_SCOPE, &work, error))
            return false;
    }
    if (work < 0 || work > 1e12)
        return error_refuse(error, "a claim's work is limited to 1e12 steps");
    claim->after = (Steps)work;
    Judge judge = {.subject.scene = scene};
    return judge_all(&judge, claim, error);
}

bool claim_holds(const Claim *claim, const Scene *scene, const Snapshot *snapshot, char *figures,
                 size_t size)
{
    Judge judge = {.subject.scene = scene, .snapshot = snapshot, .figures = figures, .size = size};
    Error error;
    *figures = '\0';
    if (judge_all(&judge, claim, &error))
        return !judge.failed;
    text_append(figures, size, "; %s", error.message);
    return false;
}
