libmetastab_a_SOURCES += %D%/bounds.c %D%/builder.c %D%/builder.h %D%/derivative.c \
	%D%/evaluate.c %D%/expression.c %D%/formula.c %D%/functions.c %D%/logarithm.c \
	%D%/operators.c %D%/operators.h %D%/parser.c %D%/parser_stack.c %D%/parser_stack.h \
	%D%/reading.h %D%/simplify.c %D%/tokens.c
