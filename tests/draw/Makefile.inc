check_PROGRAMS += %D%/cells_test %D%/draw_test %D%/figure_test %D%/theme_test
SMOKE_TESTS += %D%/figure_test
