WRITTEN_C := $(shell find bench c_glue examples tests tools -name gen -prune -o \
    \( -name '*.c' -o -name '*.cpp' -o -name '*.h' \) -print)
ABSENT_PEERS := $(filter-out $(PEERS:%=tests/peers/%.cpp),$(wildcard tests/peers/*.cpp))
TIDIED := $(addprefix tidy/,$(filter-out %.h $(ABSENT_PEERS),$(WRITTEN_C)))

.PHONY: lint lint-format lint-warnings lint-python lint-shell lint-generated format $(TIDIED)
lint: lint-format lint-python lint-shell lint-generated lint-warnings $(TIDIED)

lint-format: | need-tool/clang-format
	@echo clang-format && clang-format --dry-run --Werror $(WRITTEN_C)

lint-warnings:
	@$(MAKE) --no-print-directory WERROR=1 BUILD=$(BUILD)/lint all examples \
	    $(addprefix $(BUILD)/lint/,moray-tests moray-bench circuit-search)

$(TIDIED): tidy/%: | need-tool/clang-tidy
	@echo clang-tidy $* && clang-tidy --quiet $* -- -fno-caret-diagnostics $(INCLUDES) \
	    $(if $(filter %.c,$*),$(C_LANGUAGE),$(CXX_LANGUAGE) $(BENCH_DEFINES)) \
	    $(call package_cflags,$(call peer_modules,$(PEERS)) benchmark gtest libcrypto)

lint-python: | need-tool/$(VENV)/bin/ruff need-tool/$(VENV)/bin/mypy
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy

lint-shell: | need-tool/shellcheck
	shellcheck .ci/run tools/*.sh

lint-generated: | need-tool/python3
	python3 -B tools/gen_tables.py --check

format: | need-tool/clang-format need-tool/$(VENV)/bin/ruff
	clang-format -i $(WRITTEN_C)
	$(VENV)/bin/ruff format
