# Tests, linters, fuzzers and the benchmark.

TESTS ?= tests
FUZZ_TARGETS := $(filter-out driver,$(basename $(notdir $(wildcard tests/fuzz/*.c))))
FUZZ ?= $(FUZZ_TARGETS) lanes
FUZZ_SECONDS ?= 30
# For each language. A program holds six random kernels.
LANES_PROGRAMS ?= 200
LANES_SEED ?= 1
LANES_JOBS ?= $(shell nproc)

# Each of these files is a program, and may call lib/.
TOOL_SOURCES := $(wildcard tests/tools/*.c tests/bench/*.c tests/bench/yardstick/*.c)
$(BUILD)/tools/cairofill: private LIBRARIES += -lcairo
ifeq ($(shell pkg-config --exists egl glesv2 && echo found),)
TOOL_SOURCES := $(filter-out %/glref.c,$(TOOL_SOURCES))
endif
$(BUILD)/tools/glref: private LIBRARIES += -lEGL -lGLESv2
ifeq ($(wildcard /usr/include/embree3),)
TOOL_SOURCES := $(filter-out %/embreerays.c,$(TOOL_SOURCES))
endif
$(BUILD)/tools/embreerays: private LIBRARIES += -lembree3
MUTATORS := $(FUZZ_TARGETS:%=$(BUILD)/tools/fuzz-%)

.PHONY: tools test bench compat fuzz fuzz-each fuzz-lanes lint format

define tool_rule
tools: $(BUILD)/tools/$(basename $(notdir $1))
$(BUILD)/tools/$(basename $(notdir $1)): $(BUILD)/$(1:.c=.o) $(ARCHIVE)
	@mkdir -p $$(@D)
	@$$(LINK)
endef
$(foreach source,$(TOOL_SOURCES),$(eval $(call tool_rule,$(source))))

# Without the sanitizers, whose runtime is linked into runcl itself.
tools: $(BUILD)/tools/disguise.so
$(BUILD)/tools/disguise.so: tests/drivers/disguise.c
	@mkdir -p $(@D)
	@$(CC) $(PROJECT_FLAGS) -O1 -shared -fPIC -o $@ $<

tools: $(MUTATORS)
$(MUTATORS): $(BUILD)/tools/fuzz-%: $(BUILD)/tests/fuzz/%.o $(BUILD)/tests/fuzz/driver.o $(ARCHIVE)
	@mkdir -p $(@D)
	@$(LINK)

# Only a release build replaces ./runcl on the way.
test: $(BUILD)/runcl tools $(if $(filter release,$(BUILD_TYPE)),runcl)
	bash tests/run.sh $(BUILD) $(BATS_FLAGS) $(TESTS)

bench: $(BUILD)/runcl tools
	PATH="$(abspath $(BUILD)):$(abspath $(BUILD))/tools:$$PATH" python3 tests/bench $(BENCH)

# Each of these variables is the option of its name in `python3 tests/compat --help`. Only the command line
# sets them, since an environment may well have a TIME or a SIZE.
COMPAT_OPTIONS := WORK FIRST IDS COMPARE TOTAL SHADERS SAMPLE SEED APART_FROM MEDIA SIZE TIME FPS FRAME \
	WEBGL WEBGL_LIMIT RUNCL DEVICE JOBS LIMIT VIDEOS REDO
compat_option = $(if $(filter command,$(origin $1)),--$(shell echo $1 | tr A-Z_ a-z-)='$($1)')

compat: $(if $(call compat_option,RUNCL),,$(if $(filter runcl,$(or $(STAGES),runcl)),$(BUILD)/runcl))
	PATH="$(abspath $(BUILD)):$$PATH" /usr/bin/python3 tests/compat $(STAGES) \
		$(strip $(foreach name,$(COMPAT_OPTIONS),$(call compat_option,$(name))))

LIBFUZZER_NAMES = $(filter-out lanes,$(FUZZ))

fuzz:
	$(if $(LIBFUZZER_NAMES),@$(MAKE) --no-print-directory BUILD_TYPE=fuzz CC=clang fuzz-each)
	$(if $(filter lanes,$(FUZZ)),@$(MAKE) --no-print-directory fuzz-lanes)

# Random kernels must give the same integers with --lanes as without. A source that fails stays in build/fuzz/.
fuzz-lanes: $(BUILD)/runcl
	@status=0; for language in glsl cl; do \
		echo "fuzzing lanes with $(LANES_PROGRAMS) programs of $$language"; \
		python3 tests/random_kernels --runcl $< --language $$language --seed $(LANES_SEED) \
			--count $(LANES_PROGRAMS) --jobs $(LANES_JOBS) --keep build/fuzz/lanes || status=1; \
	done; exit $$status

# What libFuzzer learns, and any input that fails, stays in build/fuzz/.
fuzz-each: $(LIBFUZZER_NAMES:%=$(BUILD)/libfuzzer-%)
	@set -e; for name in $(LIBFUZZER_NAMES); do \
		echo "fuzzing $$name for $(FUZZ_SECONDS) s"; \
		mkdir -p $(BUILD)/corpus/$$name; \
		$(BUILD)/libfuzzer-$$name -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 -print_final_stats=1 \
			-artifact_prefix=$(BUILD)/$$name- $(BUILD)/corpus/$$name tests/fuzz/seeds/$$name; \
	done

$(FUZZ_TARGETS:%=$(BUILD)/libfuzzer-%): $(BUILD)/libfuzzer-%: $(BUILD)/tests/fuzz/%.o $(ARCHIVE)
	@$(LINK) -fsanitize=fuzzer

lint: libraries-present
	@PROJECT_FLAGS='$(PROJECT_FLAGS)' bash .ci/lint $(CHECKS)

format:
	@bash .ci/lint reformat

-include $(wildcard $(BUILD)/tests/bench/yardstick/*.d)
