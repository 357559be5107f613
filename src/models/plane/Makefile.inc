libmetastab_a_SOURCES += %D%/patch_flows.c %D%/patches.c %D%/patches.h %D%/plane_cells.c \
	%D%/plane_cells.h %D%/plane_hold.c %D%/plane_walk.c %D%/plane_walk.h %D%/tile_budget.c %D%/tile_costs.c %D%/tile_crossings.c \
	%D%/tile_rules.c %D%/tiles.c %D%/tiles.h
