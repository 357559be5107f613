dist_check_SCRIPTS += %D%/bootstrap_test.sh %D%/layers_test.sh
