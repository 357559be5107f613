check_PROGRAMS += %D%/entry_test %D%/input_test %D%/pacer_test %D%/terminal_test \
	%D%/ways_out_test
COMMAND_TESTS += %D%/keys_test.sh
THREADED_TESTS += %D%/terminal_test
SMOKE_TESTS += %D%/terminal_test
if CAIRO
check_PROGRAMS += %D%/image_codes_test %D%/pixels_test
endif
