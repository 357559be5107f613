check_PROGRAMS += %D%/markov_test
