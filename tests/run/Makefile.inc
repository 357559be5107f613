check_PROGRAMS += %D%/clip_test %D%/invariance_test %D%/live_test %D%/statistics_test
THREADED_TESTS += %D%/live_test
