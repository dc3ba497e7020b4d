WRITTEN_C := $(shell find bench c_glue examples tests tools -name gen -prune -o \
    \( -name '*.c' -o -name '*.cpp' -o -name '*.h' \) -print)
ABSENT_PEERS := $(filter-out $(PEERS:%=tests/peers/%.cpp),$(wildcard tests/peers/*.cpp))
SOURCES := $(filter-out %.h $(ABSENT_PEERS) $(ABSENT_ADAPTER_FILES),$(WRITTEN_C))
TIDIED := $(addprefix tidy/,$(SOURCES))

# The C++ is slow to tidy, and the same on both architectures.
$(eval $(call join_sources,support,$(wildcard tests/reference/*.cpp tests/support/*.cpp)))
TIDIED_TOGETHER := $(addprefix tidy-joined/,tests checks probes support fuzz)
ifneq ($(filter tests/adapters/%_test.cpp,$(SOURCES)),)
$(eval $(call join_sources,adapters,$(filter tests/adapters/%_test.cpp,$(SOURCES))))
TIDIED_TOGETHER += tidy-joined/adapters
endif
TIDIED_FOR_x86_64 := $(TIDIED_TOGETHER) \
    $(filter-out tidy/bench/boot/% $(JOINED_SOURCES:%=tidy/%),$(TIDIED))
TIDIED_FOR_x86 := $(filter-out tidy/tests/ports/% tidy/tests/packaging/% tidy/tools/claims/%,\
    $(filter %.c,$(TIDIED)))

.PHONY: lint lint-arch lint-sources lint-format lint-warnings lint-python lint-shell \
    lint-generated format $(TIDIED) $(TIDIED_TOGETHER)
lint: lint-sources $(call for_each_arch,lint-arch)
lint-sources: lint-format lint-python lint-shell lint-generated
lint-arch: lint-warnings $(TIDIED_FOR_$(ARCH))
check: lint-sources
check-arch: lint-arch

lint-format: | need-tool/clang-format
	@echo clang-format && clang-format --dry-run --Werror $(WRITTEN_C)

ifdef WERROR
lint-warnings: programs $(if $(filter x86_64,$(ARCH)),$(BUILD)/circuit-search)
else
lint-warnings:
	@$(MAKE) --no-print-directory WERROR=1 BUILD=$(BUILD)/lint lint-warnings
endif

# Flags that serve for any source file, $(1).
source_flags = $(ARCH_FLAGS) $(INCLUDES) \
    $(if $(filter %.c,$(1)),$(C_LANGUAGE),$(CXX_LANGUAGE) $(BENCH_DEFINES)) $(EVERY_PACKAGE_CFLAGS)
EVERY_PACKAGE_CFLAGS = \
    $(call package_cflags,$(call peer_modules,$(PEERS)) benchmark gtest libcrypto)
.PHONY: need-every-package
need-every-package: need-package/benchmark need-package/gtest need-package/libcrypto \
    need-library/Zydis need-32-bit/CC

# $(1) is the file, with any options of clang-tidy's.
tidy = echo clang-tidy $(ARCH) $* && \
    clang-tidy --quiet $(1) -- -fno-caret-diagnostics $(call source_flags,$*)

$(TIDIED): tidy/%: | need-tool/clang-tidy need-every-package
	@$(call tidy,$*)

# Most of a test's time goes on other projects' headers, so tests/suites.mk joins a folder's files.
# `make tidy/FILE` shows a finding at its real line.
$(TIDIED_TOGETHER): tidy-joined/%: $(JOINED)/%.cpp | need-tool/clang-tidy need-every-package
	@$(call tidy,--config-file=.clang-tidy --checks='-clang-analyzer-*' $<) \
	    $(addprefix -iquote tests/,reference fuzz)

lint-python: | need-tool/$(VENV)/bin/ruff need-tool/$(VENV)/bin/mypy
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy

lint-shell: | need-tool/shellcheck
	shellcheck .ci/run tools/*.sh packaging/*.sh tests/*/*.sh

lint-generated: | need-tool/python3
	python3 -B tools/gen_tables.py --check

format: | need-tool/clang-format need-tool/$(VENV)/bin/ruff
	clang-format -i $(WRITTEN_C)
	$(VENV)/bin/ruff format
