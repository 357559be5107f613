check_LIBRARIES = %D%/libsupport.a
%C%_libsupport_a_SOURCES = %D%/app_check.h %D%/chains.h %D%/check.h %D%/measured.h \
	%D%/modes.c %D%/modes.h %D%/probe.h %D%/pty.c %D%/pty.h %D%/random_settings.h %D%/scratch.h \
	%D%/seed.h %D%/stage.h %D%/whole_chain.h
if CAIRO
%C%_libsupport_a_SOURCES += %D%/decoders.c %D%/decoders.h %D%/emulator.c %D%/emulator.h
endif
EXTRA_DIST += %D%/run_test.sh %D%/tap.sh %D%/tmux.sh
