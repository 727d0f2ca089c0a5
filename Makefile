# make deps bench      install what is missing, build, measure, draw
# make deps test       the tests that need no GPU
# docs/building.md has the other targets and every variable.

VERSION := 0.3.1
BUILD   := build
include scripts/paths.mk
PREFIX  ?= /usr/local
NVCC    ?= $(if $(CUDA_HOME),$(CUDA_HOME)/bin/nvcc,$(or $(shell command -v nvcc),/usr/local/cuda/bin/nvcc))
CFLAGS  ?= -O2 -g

# `make deps` puts here what it cannot install for the whole system.
DEPS := $(CURDIR)/.deps/tools
# The program looks beside itself for these.
FETCHED_TOOLS := gnuplot cuobjdump

PROGRAM := $(BUILD)/launchbench
SOURCES := $(wildcard harness/*/*.c bench/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/objects/%.o)
DATA    := $(addprefix $(BUILD)/,$(wildcard kernels/* plots/*))

toolkit  = $(shell sed -n 's/^$(1)=//p' $(BUILD)/toolkit.txt)
CUDA_INCLUDE = $(call toolkit,include)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wformat=2 -Wundef $(if $(WERROR),-Werror)
C_OPTIONS = -std=c11 -D_GNU_SOURCE -DLAUNCHBENCH_VERSION='"$(VERSION)"' -iquote harness -iquote . \
            $(if $(filter-out /usr/include,$(CUDA_INCLUDE)),-isystem $(call quoted,$(CUDA_INCLUDE))) \
            -isystem $(BUILD)/lib/include -idirafter $(call quoted,$(DEPS)/include) $(CPPFLAGS)
# DT_RPATH, unlike DT_RUNPATH, wins over LD_LIBRARY_PATH, which may lead to another toolkit's runtime.
LIBRARIES = -L$(BUILD)/lib -Wl,--disable-new-dtags -lcudart -lhwloc -lstdc++ -ldl -lm -pthread

# Passed through the environment, a path with spaces or quotes reaches the program as it is.
export KERNEL KERNEL_FLAGS OUT
RUN_ARGS = $(if $(KERNEL),--kernel "$$KERNEL") $(if $(KERNEL_FLAGS),--nvcc-flags "$$KERNEL_FLAGS") $(ARGS)

.PHONY: all program modules deps bench plots fleet versions versions-build clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: modules

program: $(PROGRAM) $(DATA)
	@ln -sf launchbench $(PROGRAM)-nvcc
	@for tool in $(FETCHED_TOOLS); do \
	    [ ! -x $(call quoted,$(DEPS))/bin/$$tool ] || ln -sf $(call quoted,$(DEPS))/bin/$$tool $(BUILD)/$$tool; done

modules: program
	@archs=$$(sh scripts/architectures.sh $(call quoted,$(NVCC)) $(ARCHS)) || exit; \
	if [ -n "$$archs" ]; then $(PROGRAM) build $$archs $(RUN_ARGS); \
	else echo "launchbench: no GPU here, so kernels will be compiled on first use (or set ARCHS)" >&2; fi

deps:
	@sh scripts/deps.sh $(call quoted,$(DEPS)) $(call quoted,$(NVCC))

bench: program
	@$(PROGRAM) run --report $(RUN_ARGS)

plots: program
	@sh scripts/plots.sh $(PROGRAM) $(if $(RUN),$(call quoted,$(RUN)))

fleet: modules
	@exec sh scripts/fleet/main.sh $(PROGRAM) $(RUN_ARGS)

versions versions-build: | $(filter deps,$(MAKECMDGOALS))
	@MAKE='$(MAKE)' sh scripts/versions.sh $@ '$(BUILD)' '$(TOOLKITS)' $(RUN_ARGS)

clean:
	rm -rf $(BUILD)

# A tree copied to a node without its toolkit stays as it was built.
$(BUILD)/toolkit.txt: FORCE | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D); new=$@.$$$$; \
	if [ -x $(PROGRAM) ] && [ -z '$(filter-out file undefined,$(origin NVCC) $(origin CUDA_HOME))' ] && \
	    ! command -v $(call quoted,$(NVCC)) >/dev/null; then exit 0; fi; \
	sh scripts/toolkit.sh $(call quoted,$(NVCC)) $(call quoted,$(CCBIN)) >$$new || { rm -f $$new; exit 2; }; \
	if cmp -s $$new $@; then rm $$new; else mv $$new $@; fi

# This leaves the commit out, so that a new one rebuilds nothing.
$(BUILD)/lib/stamp: $(BUILD)/toolkit.txt
	@mkdir -p $(@D); grep -v '^commit=' $< | cmp -s - $@ || { \
	    sh scripts/libraries.sh $(@D) $(call quoted,$(call toolkit,library)) $(call quoted,$(DEPS)) && grep -v '^commit=' $< >$@; }

$(BUILD)/objects/%.o: %.c $(BUILD)/lib/stamp Makefile
	@mkdir -p $(@D)
	@$(CC) $(C_OPTIONS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(PROGRAM): $(OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@ -Wl,-rpath,'$$ORIGIN/lib' $(LIBRARIES)
	@echo "launchbench: built $@ with CUDA $(call toolkit,version)" >&2

$(DATA): $(BUILD)/%: %
	@mkdir -p $(@D)
	@cp $< $@

-include $(OBJECTS:.o=.d)
include tests/tests.mk
include tests/fuzz/builds.mk
include scripts/install.mk
