check_PROGRAMS += %D%/mass_test %D%/survey_test
EXTRA_DIST += %D%/potential_check.h
