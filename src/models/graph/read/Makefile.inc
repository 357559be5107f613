libmetastab_a_SOURCES += %D%/edges.c %D%/families.c %D%/matrix.c %D%/names.c %D%/rows.c \
	%D%/scanner.c %D%/scanner.h %D%/typed.h
