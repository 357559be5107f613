/* A progress bar on standard error, if that is a terminal and the job lasts. */
#ifndef METASTAB_CLI_PROGRESS_H
#define METASTAB_CLI_PROGRESS_H

/* The job has this many equal parts, which may run at once. */
void progress_begin(int parts);
/* How far this thread's part has come, from 0 to 1. */
void progress_show(double done);
void progress_end_part(void);
void progress_end(void);

#endif
