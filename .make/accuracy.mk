# The fit of the expected speeds, and checks against public files that are not part of the repository.
# docs/accuracy.md describes the plans, and says what DATA must hold.

DATA ?= ../shared/data
# In the order of their names, since a plan may build on the coefficients of an earlier one.
PLANS ?= $(call files_in,generator/fit/plans,*.yaml)

# The fitter is a program of its own, and no part of headroom.
$(BUILD)/fit: $(patsubst %.c,$(BUILD)/%.o,$(call files_in,generator/fit,*.c)) $(OBJECTS)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LDLIBS)

fit: $(BUILD)/fit
	$(BUILD)/fit write $(PLANS)

check-fit: $(BUILD)/fit
	$(BUILD)/fit check $(PLANS)

$(addprefix run-,$(wildcard tests/fit/*.test.js)): $(BUILD)/fit
# Under the sanitizers, the small fits of tests/fit/ will do.
test: $(if $(HEADROOM_SANITIZED),,check-fit)

# Other files add checks of their own.
conformance: conformance-models

conformance-models: $(BUILD)/headroom
	@DATA=$(abspath $(DATA)) HEADROOM=$(abspath $(BUILD)/headroom) node --test --test-reporter=spec \
		$(call files_in,tests/accuracy,*.conformance.js)

.PHONY: fit check-fit conformance conformance-models

fuzz_words_gguf := generator/import/gguf
fuzz_words_llama_bench := generator/import
