COMMAND_TESTS += %D%/agreement_test.sh %D%/cli_test.sh %D%/exact_test.sh \
	%D%/figures_test.sh %D%/limits_test.sh %D%/render_test.sh
THREADED_TESTS += %D%/cli_test.sh
