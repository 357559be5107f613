/* Files built into the program by src/draw/embed.sh, so that it runs from any folder. */
#ifndef METASTAB_DRAW_EMBEDDED_H
#define METASTAB_DRAW_EMBEDDED_H

/* A table of them ends with a null name. */
typedef struct {
    const char *name; /* without folder or extension */
    const char *text;
} EmbeddedFile;

extern const EmbeddedFile embedded_themes[];

#endif
