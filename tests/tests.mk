# Every tests/**/NAME_test.c is a cmocka program; every tests/**/*.bats drives the real program.
#   make unit-tests ONLY=text    only the files whose path holds that word; likewise cli-tests

.PHONY: test unit-tests cli-tests lint format format-check tidy shellcheck warnings

selected = $(foreach file,$1,$(if $(or $(if $(ONLY),,all),$(findstring $(ONLY),$(file))),$(file)))
UNIT_SOURCES := $(call find,tests,%_test.c)
UNIT_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(call selected,$(UNIT_SOURCES)))
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
BATS_FILES := $(call selected,$(call find,tests,%.bats))
# Programs that bats files need besides puzzledb; tests/*/module.mk add to it.
TEST_TOOLS :=

$(BUILD)/%_test: $(BUILD)/%_test.o $(SUPPORT_OBJECTS) $(LIBRARY)
	@$(LINK) -o $@ $^ $(LINK_LIBRARIES) -lcmocka

test: $(filter deps,$(MAKECMDGOALS))
	@packaging/packages.sh require run test
	@$(MAKE) --no-print-directory unit-tests cli-tests
	@$(MAKE) --no-print-directory unit-tests cli-tests SANITIZE=address,undefined
	@$(MAKE) --no-print-directory cli-tests SANITIZE=thread ONLY=solve

unit-tests: $(UNIT_PROGRAMS)
	@status=0; for program in $^; do $$program || status=1; done; exit $$status

.SECONDEXPANSION:
cli-tests: $(PROGRAM) $$(TEST_TOOLS)
	@BUILD=$(abspath $(BUILD)) SANITIZE=$(SANITIZE) bats --print-output-on-failure $(BATS_FILES)

# examples/ and tests/**/programs/ are contestants' programs, many of them wrong on purpose: they
# are formatted like the rest, but not analysed.
C_FILES := $(call find,$(MODULES) tests examples,%.c %.h %.cpp)
TIDY_SOURCES := $(foreach file,$(call find,$(MODULES) tests,%.c),\
	$(if $(findstring /programs/,$(file)),,$(file)))
SCRIPTS := $(wildcard .ci/run) $(call find,$(MODULES) tests packaging,%.sh %.bash %.bats)

lint: format-check shellcheck warnings tidy

format:
	@clang-format -i $(call selected,$(C_FILES))

format-check: $(filter deps,$(MAKECMDGOALS))
	@packaging/packages.sh require lint
	@clang-format --dry-run --Werror $(call selected,$(C_FILES))

shellcheck: format-check
	@shellcheck --external-sources $(SCRIPTS)

warnings: format-check
	@$(MAKE) --no-print-directory all WERROR=1 CC=gcc BUILD=build/strict-gcc
	@$(MAKE) --no-print-directory all WERROR=1 CC=clang BUILD=build/strict-clang

tidy: $(patsubst %.c,$(BUILD)/%.tidy,$(call selected,$(TIDY_SOURCES)))

# The object file stands for the source and every header it includes.
$(BUILD)/%.tidy: $(BUILD)/%.o .clang-tidy
	@echo "tidy $*.c"
	@clang-tidy --quiet $*.c -- $(SOURCE_FLAGS) > $@ 2>&1 || { cat $@; exit 1; }

-include $(call find,$(BUILD)/tests,%.d)
