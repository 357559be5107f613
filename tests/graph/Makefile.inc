check_PROGRAMS += %D%/chain_test %D%/picture_test %D%/reading_test
EXTRA_DIST += %D%/graph_check.h
