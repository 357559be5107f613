libmetastab_a_SOURCES += %D%/measure_exact.c %D%/measure_run.c %D%/result.c %D%/result.h \
	%D%/run_fields.c %D%/run_tables.c %D%/sweep.c
