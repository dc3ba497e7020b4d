# make dist: the source tarball. The same files give the same bytes, with or without git.

TARBALL := $(BUILD)/moray-$(VERSION).tar.gz
DISTRIBUTED := .ci .clang-format .clang-tidy .gitignore CMakeLists.txt LICENSE Makefile \
    $(wildcard *.md) VERSION pyproject.toml asm bench c_glue docs examples packaging tests tools

# The date of every packed file: the last commit's, which the files of a tarball still have.
SOURCE_DATE_EPOCH ?= $(or $(if $(wildcard .git),$(shell git log -1 --format=%ct 2>/dev/null)),\
    $(shell stat -c %Y VERSION))

.PHONY: dist
dist:
	@mkdir -p $(BUILD) && echo TAR $(TARBALL)
	@tar --create --file=$(TARBALL) --use-compress-program='gzip -9n' --format=ustar --sort=name \
	    --transform='s|^|moray-$(VERSION)/|S' --mtime=@$(strip $(SOURCE_DATE_EPOCH)) \
	    --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX,a-s \
	    --exclude-backups --exclude=__pycache__ --exclude='*.sw?' $(DISTRIBUTED)
