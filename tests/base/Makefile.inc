check_PROGRAMS += %D%/file_test %D%/settings_test
