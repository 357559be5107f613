check_PROGRAMS += %D%/histogram_test %D%/landscape_test %D%/panel_test %D%/screen_test \
	%D%/plane_test %D%/simplex_test %D%/strip_test
