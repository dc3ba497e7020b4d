# Installing what the project needs, and saying so when something is missing.

VENV := .venv
PYTHON := $(VENV)/bin/python
GUEST := $(VENV)/share/guest

.PHONY: deps
deps:
	@tools/install_deps.sh $(VENV) $(GUEST)

# Order-only prerequisites: need-tool/nasm, need-package/gtest.
need-tool/%:
	$(if $(shell command -v $*),,$(error $* is missing: run 'make deps'))@:

need-package/%: | need-tool/pkg-config
	$(if $(call installed,$*),,$(error the $(ARCH) $* library is missing: run 'make deps'))@:

# Those of the pkg-config modules $(1) that are installed.
installed = $(strip $(foreach module,$(1),\
    $(shell $(PKG_CONFIG) --exists $(module) 2>/dev/null && echo $(module))))
