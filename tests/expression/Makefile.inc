check_PROGRAMS += %D%/expression_test %D%/program_test
EXTRA_DIST += %D%/formulas.h
