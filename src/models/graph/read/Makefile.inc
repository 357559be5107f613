libmetastab_a_SOURCES += %D%/edges.c %D%/families.c %D%/headings.c %D%/items.c %D%/items.h \
	%D%/matrix.c %D%/names.c %D%/rows.c %D%/scanner.c %D%/scanner.h %D%/typed.h
