check_PROGRAMS += %D%/file_test %D%/memo_test %D%/settings_test
