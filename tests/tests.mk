# The tests that need no GPU run on a second build, with ASan and UBSan.

SANITIZED   := $(BUILD)/sanitized
SANITIZERS  := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
UNITS       := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
FAKE_WORKER := $(BUILD)/tests/support/fake_worker
FAKE_RUNTIME := $(BUILD)/tests/support/libfake_runtime.so
FAKE_NVML    := $(BUILD)/tests/support/libnvidia-ml.so.1
SIMULATE    := $(BUILD)/tests/support/simulate
ARCHIVE     := $(BUILD)/objects/all.a
FUZZ_SECONDS ?= 60

.PHONY: test test-here test-gpu fuzz lint

test: | $(filter deps,$(MAKECMDGOALS))
	@$(MAKE) --no-print-directory BUILD=$(SANITIZED) CFLAGS='$(SANITIZERS)' test-here

test-here: program $(UNITS) $(FAKE_WORKER) $(FAKE_RUNTIME) $(FAKE_NVML) $(SIMULATE)
	@for unit in $(UNITS); do $$unit || exit 1; done
	@sh tests/run.sh $(BUILD) tests/cli/*.sh

test-gpu: all
	@sh tests/run.sh $(BUILD) tests/gpu/*.sh

$(ARCHIVE): $(filter-out %/main.o,$(OBJECTS))
	@rm -f $@; $(AR) qcs $@ $^

$(BUILD)/tests/%: tests/%.c $(ARCHIVE) $(wildcard tests/support/*.h)
	@mkdir -p $(@D)
	@$(CC) $(C_OPTIONS) $(WARNINGS) $(CFLAGS) $< $(ARCHIVE) -o $@ -Wl,-rpath,$(call quoted,$(abspath $(BUILD))/lib) \
	    $(IN_PLACE_OF_CUDA) $(LIBRARIES) $(if $(filter $@,$(UNITS)),-lcmocka -L$(call quoted,$(DEPS)/lib) -Wl$(comma)-rpath$(comma)$(call quoted,$(DEPS)/lib))
comma := ,

$(BUILD)/tests/unit/sampling: $(FAKE_RUNTIME)
$(BUILD)/tests/unit/sampling: private IN_PLACE_OF_CUDA = \
    -L$(dir $(FAKE_RUNTIME)) -lfake_runtime -Wl,-rpath,'$$ORIGIN/../support'

$(FAKE_RUNTIME): tests/support/fake_runtime.c tests/support/fake_kernels.c
$(FAKE_NVML): tests/support/fake_nvml.c
$(FAKE_RUNTIME) $(FAKE_NVML): $(BUILD)/lib/stamp $(wildcard tests/support/*.h kernels/*.h)
	@mkdir -p $(@D)
	@$(CC) $(C_OPTIONS) $(WARNINGS) $(CFLAGS) -shared -fPIC $(filter %.c,$^) -o $@ -lm

fuzz: $(ARCHIVE)
	@mkdir -p $(BUILD)/corpus
	@head -n 12 tests/data/format-1/h100-cuda13.0/limits.csv >$(BUILD)/corpus/limits
	@head -n 12 tests/data/format-1/h100-cuda13.0/launch.csv >$(BUILD)/corpus/launch
	@cp tests/data/format-2/workload.csv $(BUILD)/corpus
	clang $(C_OPTIONS) $(SANITIZERS) -fsanitize=fuzzer tests/fuzz/reader.c -o $(BUILD)/fuzz-reader \
	    $(wildcard $(addsuffix /*.c,$(addprefix harness/,base model stats csv))) \
	    $(ARCHIVE) -Wl,-rpath,'$$ORIGIN/lib' $(LIBRARIES)
	$(BUILD)/fuzz-reader -max_total_time=$(FUZZ_SECONDS) -verbosity=0 -print_final_stats=1 \
	    -artifact_prefix=$(BUILD)/ $(BUILD)/corpus

lint: $(BUILD)/toolkit.txt
	@sh scripts/lint.sh $(C_OPTIONS)
