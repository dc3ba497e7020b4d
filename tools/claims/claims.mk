# The papers' claims: see docs/results/claims.md. Python loads only 64-bit libraries.

CLAIMS_STATE ?= $(BUILD)/claims-full.json

.PHONY: claims claims-full check-claims
ifeq ($(ARCH),x86_64)
check-arch: claims check-claims

CLAIMS_OBJECTS := $(call objects,$(wildcard tools/claims/*.c))
$(CLAIMS_OBJECTS): TARGET_FLAGS := -fPIC
# NumPy needs SSSE3 too.
$(call objects,tools/claims/fingerprints.c) $(call examining,tools/claims/fingerprints.c): \
    ARCH_FLAGS += -mssse3
$(call objects,tools/claims/compact.c): override CFLAGS += -Os

$(BUILD)/libclaims.so: $(CLAIMS_OBJECTS) \
        $(call objects,c_glue/portable/serpent.c c_glue/schedules/serpent.c asm/helpers/secrets.asm)
	$(call step,LINK)$(CC) $(ARCH_FLAGS) -shared -Wl,-z,defs $(CFLAGS) $(LDFLAGS) $^ -o $@

CLAIMS_PYTHON = MORAY_BUILD=$(BUILD) PYTHONPATH=tools $(PYTHON) -B
RUN_CLAIMS = $(CLAIMS_PYTHON) -m claims '$(SHARED)/papers/serpent-aes-proposal.txt'

programs: $(BUILD)/libclaims.so
claims claims-full check-claims: $(BUILD)/libclaims.so | need-tool/$(PYTHON)
claims:
	@$(RUN_CLAIMS)
claims-full:
	@$(RUN_CLAIMS) --full '$(CLAIMS_STATE)'
check-claims:
	@$(CLAIMS_PYTHON) -m unittest discover --start-directory claims
else
claims claims-full check-claims:
	$(error $@ is for ARCH=x86_64)
endif
