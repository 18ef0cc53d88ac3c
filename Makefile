# A front for CMake. `make` leaves the program at build/akin.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
AKIN_WERROR ?= OFF

GRAMMARS := grammars/node_modules/.fetched
WEB_TOOLS := web/node_modules/.fetched
C_FILES = $(shell find include src cli mpi bench fuzz tests examples/library -name '*.[ch]' \
	-not -path 'tests/*/*' | sort)
PYTHON_FILES = $(wildcard bench/*.py examples/library/*.py tests/*.py)
SHELL_FILES = .ci/run fuzz/run $(wildcard scripts/*) cli/start/list-calls cli/manual/akin.bash.in \
	models/fetch-sources $(wildcard models/train* examples/slurm/*)
# Between them, these run each parallel loop.
THREADED_TESTS = $(addprefix test_,anonymise archives cache clones index label large_check \
	large_clones large_input large_same onespace page port_cli published reasons shards simon \
	since train uaem)

# $(call compile,FOLDER,TARGETS,CMAKE OPTIONS)
define compile
	cmake -S . -B $(1) --log-level=WARNING -DAKIN_WERROR=$(AKIN_WERROR) $(3)
	MAKEFLAGS=-s cmake --build $(1) --parallel $(JOBS) --target $(2)
endef

.PHONY: all setup mpi demo test package installcheck sanitize races fuzz bench duplicates \
	check-docs lint format clean
.NOTPARALLEL:

all: $(GRAMMARS)
	$(call compile,build,all)

setup:
	@scripts/setup

setup-%:
	@scripts/setup --$*

%/node_modules/.fetched: %/package.json %/package-lock.json
	cd $* && npm ci --ignore-scripts --legacy-peer-deps --no-audit --no-fund
	touch $@

demo: setup all
	build/akin check examples/course/submissions --base examples/course/starter \
		--report build/demo.html
	@echo "Open build/demo.html for the evidence."

test: setup-browser setup-mpi $(GRAMMARS) $(WEB_TOOLS)
	$(call compile,build,tests)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error
	cd web && npm test

package: setup-packaging all
	rm -rf build/packages
	cd build && cpack -B packages && rm -r packages/_CPack_Packages
	scripts/package-bundle build build/packages
	scripts/package-source build build/packages

installcheck: setup-shells all
	scripts/check-install build

mpi: setup-mpi $(GRAMMARS)
	$(call compile,build,akin-mpi)

sanitize: setup-mpi $(GRAMMARS)
	$(call compile,build-sanitize,tests,-DAKIN_SANITIZE=ON)
	ctest --test-dir build-sanitize --parallel $(JOBS) --output-on-failure --no-tests=error

# setarch: newer kernels spread addresses further than ThreadSanitizer expects.
# TZ: without it glibc reloads the time zone, under a lock that ThreadSanitizer cannot see.
races: setup $(GRAMMARS)
	$(call compile,build-races,akin $(THREADED_TESTS),-DAKIN_SANITIZE=thread)
	TZ=UTC TSAN_OPTIONS=halt_on_error=1 setarch -R ctest --test-dir build-races --parallel $(JOBS) \
		--output-on-failure --no-tests=error -R "^($$(echo $(THREADED_TESTS) | tr ' ' '|'))$$"

fuzz: setup-fuzzer $(GRAMMARS)
	$(call compile,build-fuzz,akin fuzzers,-DCMAKE_C_COMPILER=clang -DAKIN_SANITIZE=ON -DAKIN_FUZZ=ON)
	fuzz/run

bench: all
	$(call compile,build,benchmarks)

duplicates: all
	build/akin clones . --no-cache

check-docs: setup-python all
	tests/check_docs.py

lint: setup-linters setup-mpi $(GRAMMARS) $(WEB_TOOLS)
	scripts/check-layers
	cmake -S . -B build --log-level=WARNING
	@clang-format --dry-run --Werror $(C_FILES)
	shellcheck $(SHELL_FILES)
	black --quiet --check --diff --line-length 100 $(PYTHON_FILES)
	flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON_FILES)
	mypy --strict $(PYTHON_FILES)
	cd web && npm run lint
	@printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P $(JOBS) -n 4 clang-tidy -p build --quiet --extra-arg=-fno-caret-diagnostics

format: $(WEB_TOOLS)
	cd web && npm run format
	@clang-format -i $(C_FILES)
	black --quiet --line-length 100 $(PYTHON_FILES)

clean:
	rm -rf build build-sanitize build-races build-fuzz
