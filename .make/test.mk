# The test suites: C tests on check in tests/unit, and the program as users run it in tests/*/*.test.js.

UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(call files_in,tests/unit,*.c))
NODE_TOOLS := tests/node_modules/.bin
NODE_SUITES := $(sort $(foreach file,$(wildcard tests/*/*.test.js),$(word 2,$(subst /, ,$(file)))))

# Tests run side by side, and each file prints its results in one piece.
MAKEFLAGS += $(if $(filter test test-% lint,$(MAKECMDGOALS)),--output-sync=target)

# The unit tests take the platform that the program does not, and the sanitized run swaps the two. So each platform
# passes every suite, and no further program is linked.
UNIT_PLATFORM ?= posix

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(OBJECTS:%/platform/$(PLATFORM).o=%/platform/$(UNIT_PLATFORM).o)
	@echo "link $@"
	@$(LINK) -o $@ $^ $(LDLIBS) $(shell pkg-config --libs check)

test: $(NODE_SUITES:%=test-%) test-unit

test-unit: $(BUILD)/unit-tests
	$(BUILD)/unit-tests

# Each file is a job of its own, so that no long suite is left to run alone at the end.
NODE_RUNS := $(addprefix run-,$(filter-out $(LEFT_OUT),$(wildcard tests/*/*.test.js)))
$(foreach suite,$(NODE_SUITES),$(eval test-$(suite): $(filter run-tests/$(suite)/%,$(NODE_RUNS))))

$(NODE_RUNS): run-%: $(BUILD)/headroom $(NODE_MODULES)
	@HEADROOM=$(abspath $(BUILD)/headroom) HEADROOM_PLATFORM=$(PLATFORM) node --test --test-reporter=spec $*

# The same suites under AddressSanitizer and UndefinedBehaviorSanitizer. A report aborts, so that no test can take it
# for the exit status of an ordinary error.
SANITIZE := -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZED_GOALS := test
# These two spend their time in the browser, where no sanitizer looks. tests/cli builds the same site under them.
BROWSER_BOUND := tests/browser/calculator.test.js tests/browser/own_site.test.js

test-sanitized: generated $(NODE_MODULES)
	@HEADROOM_SANITIZED=1 ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1 \
		$(MAKE) $(call variant,sanitized) CFLAGS='$(SANITIZE)' PLATFORM=posix UNIT_PLATFORM=$(PLATFORM) \
		LEFT_OUT='$(BROWSER_BOUND)' $(SANITIZED_GOALS)

# Parallel builds under ThreadSanitizer: this repository's site, and the tests in which threads share the most.
THREADED_TESTS := $(addprefix tests/cli/,build.test.js links.test.js stale.test.js)

test-threads: generated
	@$(MAKE) $(call variant,threads) CFLAGS='-O1 -g1 -fsanitize=thread' all
	@export HEADROOM=$(abspath $(BUILD)/threads/headroom) TSAN_OPTIONS=halt_on_error=1:abort_on_error=1; \
		rm -rf $(BUILD)/threads/public && $$HEADROOM build -j 8 -o $(BUILD)/threads/public && \
		node --test --test-reporter=spec $(THREADED_TESTS)

.PHONY: test test-unit test-sanitized test-threads $(NODE_SUITES:%=test-%) $(NODE_RUNS)
