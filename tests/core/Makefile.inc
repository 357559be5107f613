check_PROGRAMS += %D%/balance_test %D%/kernel_test %D%/model_test %D%/scheme_test
