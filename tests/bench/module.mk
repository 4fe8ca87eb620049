# make bench [ONLY=games]: one section of tests/bench/bench.sh, or all.

.PHONY: bench

BENCH_TOOLS := $(addprefix $(BUILD)/tests/bench/,measure yaml_events spawn_loop)

$(BENCH_TOOLS): %: %.o
	@$(LINK) -o $@ $^ $(LINK_LIBRARIES)

bench: $(PROGRAM) $(BENCH_TOOLS)
	@packaging/packages.sh require bench
	@BUILD=$(abspath $(BUILD)) tests/bench/bench.sh $(ONLY)
