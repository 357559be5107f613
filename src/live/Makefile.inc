libmetastab_a_SOURCES += \
	src/live/camera.c \
	src/live/camera.h \
	src/live/history.c \
	src/live/lineup.c \
	src/live/lineup.h \
	src/live/lineup_apply.c \
	src/live/live_chain.c \
	src/live/live_chain.h \
	src/live/live_chain_publish.c \
	src/live/ramp.c \
	src/live/recorder.c \
	src/live/recorder.h \
	src/live/rewind.c \
	src/live/rewind.h \
	src/live/service.c \
	src/live/service_loop.c \
	src/live/service_state.h \
	src/live/service_work.c \
	src/live/switch_search.c \
	src/live/switch_search.h
