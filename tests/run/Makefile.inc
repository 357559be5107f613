check_PROGRAMS += %D%/clip_test %D%/invariance_test %D%/lab_test %D%/statistics_test
THREADED_TESTS += %D%/lab_test
